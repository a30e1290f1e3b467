lowstar_library(gpu SOURCES without_cuda.cpp PUBLIC lowstar_core)
