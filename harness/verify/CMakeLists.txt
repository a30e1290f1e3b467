lowstar_library(samples SOURCES sample_matrices.cpp PUBLIC lowstar_core)
