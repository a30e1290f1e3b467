find_package(nanoflann REQUIRED)

lowstar_library(complexes
  SOURCES budget.cpp collapse.cpp complex.cpp cubical.cpp cubical_grid.cpp estimate.cpp
    flag_complex.cpp kd_tree.cpp metric.cpp metric_space.cpp neighbours.cpp ordering.cpp recipe.cpp
    rips.cpp simplex_tree.cpp simplices.cpp truncate.cpp
  PUBLIC lowstar_core
  PRIVATE $<BUILD_INTERFACE:nanoflann::nanoflann>)
