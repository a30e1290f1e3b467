lowstar_library(cycles SOURCES cycles.cpp PUBLIC lowstar_core)
