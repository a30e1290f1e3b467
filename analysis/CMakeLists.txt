find_package(Eigen3 3.3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

lowstar_library(analysis
  SOURCES
    distances/bottleneck.cpp
    distances/distance.cpp
    distances/point_tree.cpp
    distances/transport_basis.cpp
    distances/wasserstein.cpp
    records/curve_lines.cpp
    records/lines.cpp
    records/results.cpp
    statistics/power_law.cpp
    statistics/summary.cpp
    text/escape.cpp
  PUBLIC lowstar_core nlohmann_json::nlohmann_json
  PRIVATE Eigen3::Eigen fmt::fmt)
