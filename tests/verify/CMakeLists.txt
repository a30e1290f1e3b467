lowstar_test(verify SOURCES verify_test.cpp
  LIBRARIES lowstar_algorithms lowstar_conformance lowstar_samples)
