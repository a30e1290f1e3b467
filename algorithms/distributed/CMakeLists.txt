if(LOWSTAR_MPI)
  find_package(MPI COMPONENTS C)
endif()

lowstar_library(distributed SOURCES job.cpp PUBLIC lowstar_core)

if(LOWSTAR_MPI AND MPI_C_FOUND)
  target_sources(lowstar_distributed PRIVATE transport_mpi.cpp)
  target_compile_definitions(lowstar_distributed PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  target_link_libraries(lowstar_distributed PRIVATE MPI::MPI_C)
else()
  target_sources(lowstar_distributed PRIVATE transport_none.cpp)
endif()
