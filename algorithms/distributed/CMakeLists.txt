if(LOWSTAR_MPI)
  find_package(MPI COMPONENTS C)
endif()

lowstar_library(distributed
  SOURCES blocks.cpp distributed.cpp job.cpp row_owners.cpp share.cpp team.cpp
  PUBLIC lowstar_core)

if(LOWSTAR_MPI AND MPI_C_FOUND)
  target_sources(lowstar_distributed PRIVATE transport_mpi.cpp)
  target_compile_definitions(lowstar_distributed PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  target_link_libraries(lowstar_distributed PRIVATE MPI::MPI_C)
  set_property(GLOBAL APPEND PROPERTY LOWSTAR_FEATURES mpi)
else()
  target_sources(lowstar_distributed PRIVATE transport_none.cpp)
endif()
