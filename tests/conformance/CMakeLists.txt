lowstar_test(conformance SOURCES conformance_test.cpp
  LIBRARIES lowstar_algorithms lowstar_conformance)
