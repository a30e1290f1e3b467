lowstar_test(cpu
  SOURCES annotation_test.cpp auto_test.cpp classics_test.cpp columns_test.cpp
  LIBRARIES lowstar_algorithms lowstar_cpu lowstar_generators lowstar_samples)
