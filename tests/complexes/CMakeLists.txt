lowstar_test(complexes
  SOURCES
    rips_test.cpp neighbours_test.cpp cubical_test.cpp simplices_test.cpp limits_test.cpp
    generators_test.cpp projection_test.cpp
  LIBRARIES lowstar_generators lowstar_projection lowstar_cpu)
# GoogleTest's headers are most of each file's compile time.
set_target_properties(test_complexes PROPERTIES UNITY_BUILD ON)
