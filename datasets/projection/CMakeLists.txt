find_package(Eigen3 REQUIRED NO_MODULE)

lowstar_library(projection SOURCES projection.cpp
  PUBLIC lowstar_complexes PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen>)
