lowstar_library(generators SOURCES generators.cpp random.cpp PUBLIC lowstar_complexes)
