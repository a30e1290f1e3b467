lowstar_library(bar_details SOURCES details.cpp PUBLIC lowstar_core PRIVATE lowstar_cycles)
