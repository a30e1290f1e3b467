find_package(Eigen3 3.3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

lowstar_library(analysis
  SOURCES
    barcodes/panels.cpp
    barcodes/plot.cpp
    barcodes/read.cpp
    barcodes/write.cpp
    compare/compare.cpp
    distances/bottleneck.cpp
    distances/distance.cpp
    distances/point_tree.cpp
    distances/transport_basis.cpp
    distances/transport_prices.cpp
    distances/wasserstein.cpp
    figures/describe.cpp
    figures/draw.cpp
    figures/figure.cpp
    records/curve_lines.cpp
    records/lines.cpp
    records/results.cpp
    report/document.cpp
    report/manifest.cpp
    report/page.cpp
    report/report.cpp
    report/study.cpp
    sections/diagrams.cpp
    sections/outcomes.cpp
    sections/parallel.cpp
    sections/parts.cpp
    sections/phases.cpp
    sections/published.cpp
    sections/runtime.cpp
    sections/sizes.cpp
    sections/speed_ups.cpp
    sections/stopping.cpp
    statistics/power_law.cpp
    statistics/summary.cpp
    tables/render.cpp
    tables/table.cpp
    tables/terminal.cpp
    text/escape.cpp
    text/quantities.cpp
  PUBLIC lowstar_core nlohmann_json::nlohmann_json
  PRIVATE lowstar_formats Eigen3::Eigen fmt::fmt)

# Most of these files spend longer on the JSON and fmt headers than on their own code, so each
# folder is compiled as one.
set_target_properties(lowstar_analysis PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
get_target_property(sources lowstar_analysis SOURCES)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()

# The program looks for the drawing code relative to itself, built or installed.
file(GLOB_RECURSE scripts RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS figures/*.py)
foreach(script IN LISTS scripts)
  configure_file(${script} ${lowstar_BINARY_DIR}/share/lowstar/${script} COPYONLY)
endforeach()
install(DIRECTORY figures DESTINATION share/lowstar COMPONENT program
  FILES_MATCHING PATTERN *.py PATTERN __pycache__ EXCLUDE)
