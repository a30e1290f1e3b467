lowstar_library(gpu SOURCES gpu.cpp PUBLIC lowstar_core PRIVATE lowstar_rounds)

if(LOWSTAR_HAS_CUDA)
  target_sources(lowstar_gpu PRIVATE device.cu device_memory.cpp primitives.cu reducers.cu)
  lowstar_use_cuda(lowstar_gpu)
  set_property(GLOBAL APPEND PROPERTY LOWSTAR_FEATURES cuda)
else()
  target_sources(lowstar_gpu PRIVATE without_cuda.cpp)
endif()
