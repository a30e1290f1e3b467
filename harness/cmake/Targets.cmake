# How every target of the project is compiled.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_program(LOWSTAR_CCACHE ccache)
if(LOWSTAR_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  # With relative paths, the presets' folders and the wheel's share their objects.
  set(CMAKE_CXX_COMPILER_LAUNCHER
    ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${lowstar_SOURCE_DIR} ${LOWSTAR_CCACHE})
  set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

if(LOWSTAR_SANITIZE)
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:CXX>:-fsanitize=${LOWSTAR_SANITIZE};-fno-sanitize-recover=all>")
  add_link_options(-fsanitize=${LOWSTAR_SANITIZE})
endif()

function(lowstar_compile_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${lowstar_SOURCE_DIR}>
    $<BUILD_INTERFACE:${lowstar_SOURCE_DIR}/harness/include>)
  # No fused multiply-adds: distances, and so matrices, are the same on every platform.
  set(flags -Wall -Wextra -Wshadow -ffp-contract=off $<$<BOOL:${LOWSTAR_WERROR}>:-Werror>)
  # Position-independent code may then still inline a library's own functions.
  list(APPEND flags -fno-semantic-interposition)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${flags}>")
endfunction()

# lowstar_library(NAME SOURCES ... [PUBLIC ...] [PRIVATE ...]) makes the target lowstar_NAME.
function(lowstar_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(lowstar_${name} STATIC ${arg_SOURCES})
  lowstar_compile_settings(lowstar_${name})
  target_link_libraries(lowstar_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  file(RELATIVE_PATH folder ${lowstar_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  if(folder MATCHES "^(algorithms|datasets)" AND NOT folder MATCHES "catalogue")
    set_property(GLOBAL APPEND PROPERTY LOWSTAR_LIBRARY_PARTS lowstar_${name})
  endif()
endfunction()

# Links all of the library ahead of any archive. The linker keeps the first copy that it meets of a
# shared template, which must not be that of a less optimised target.
function(lowstar_link_library_objects target)
  get_property(parts GLOBAL PROPERTY LOWSTAR_LIBRARY_PARTS)
  list(TRANSFORM parts REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
  target_sources(${target} PRIVATE ${objects})
  target_link_libraries(${target} PRIVATE ${parts})
endfunction()

# lowstar_test(NAME SOURCES ... LIBRARIES ...) makes the program test_NAME, labelled NAME in CTest.
function(lowstar_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(test_${name} ${arg_SOURCES})
  lowstar_compile_settings(test_${name})
  # Optimising test bodies doubles the build and speeds up nothing that matters.
  target_compile_options(test_${name} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
  target_link_libraries(test_${name} PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS ${name} TIMEOUT 600 ENVIRONMENT OMP_WAIT_POLICY=passive)
endfunction()
