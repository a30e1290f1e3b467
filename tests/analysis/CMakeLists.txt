lowstar_test(analysis
  SOURCES barcode_text_test.cpp distance_test.cpp records_test.cpp statistics_test.cpp
  LIBRARIES lowstar_analysis)
