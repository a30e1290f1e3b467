if(NOT TARGET lowstar_algorithms OR NOT TARGET lowstar_source)
  return()
endif()
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(lowstar_program
  barcode_command.cpp
  build_command.cpp
  check_command.cpp
  command.cpp
  compare_command.cpp
  conform_command.cpp
  distance_command.cpp
  fetch_command.cpp
  input.cpp
  list_command.cpp
  main.cpp
  parse.cpp
  progress_bar.cpp
  reduce_command.cpp
  reduce_on_ranks.cpp
  reduce_summary.cpp
  reducer.cpp
  report_command.cpp
  run_command.cpp
  version.cpp)
lowstar_compile_settings(lowstar_program)
set_target_properties(lowstar_program PROPERTIES
  OUTPUT_NAME lowstar RUNTIME_OUTPUT_DIRECTORY ${lowstar_BINARY_DIR})
lowstar_link_library_objects(lowstar_program)
target_link_libraries(lowstar_program PRIVATE
  lowstar_analysis
  lowstar_bar_details
  lowstar_catalogue
  lowstar_conformance
  lowstar_formats
  lowstar_plugins
  lowstar_runner
  lowstar_shares
  lowstar_source
  lowstar_verify
  lowstar_worker
  CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

# The commands only pass arguments on, so optimising them would buy nothing but compile time.
target_compile_options(lowstar_program PRIVATE -O0)
set_source_files_properties(parse.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

get_property(features GLOBAL PROPERTY LOWSTAR_FEATURES)
list(PREPEND features threads plugins)
list(JOIN features ", " features)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS
  "LOWSTAR_VERSION=\"${lowstar_VERSION}\";LOWSTAR_FEATURES=\"${features}\"")
