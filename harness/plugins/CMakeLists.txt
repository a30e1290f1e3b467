if(NOT TARGET lowstar_algorithms)
  return()
endif()
lowstar_library(plugins SOURCES plugins.cpp PUBLIC lowstar_algorithms PRIVATE ${CMAKE_DL_LIBS})

find_package(Eigen3 REQUIRED NO_MODULE)
lowstar_library(verify SOURCES ../verify/certificate.cpp ../verify/compare.cpp
  PUBLIC lowstar_core PRIVATE Eigen3::Eigen)
