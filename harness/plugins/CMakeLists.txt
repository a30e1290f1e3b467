if(NOT TARGET lowstar_algorithms)
  return()
endif()
lowstar_library(plugins SOURCES plugins.cpp PUBLIC lowstar_algorithms PRIVATE ${CMAKE_DL_LIBS})

find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)

lowstar_library(verify SOURCES ../verify/certainty.cpp ../verify/certificate.cpp ../verify/compare.cpp
  PUBLIC lowstar_core PRIVATE Eigen3::Eigen fmt::fmt)
lowstar_library(conformance SOURCES ../verify/conformance.cpp ../verify/isolation.cpp ../verify/shrink.cpp ../verify/trial.cpp
  PUBLIC lowstar_verify PRIVATE lowstar_distributed lowstar_samples)
