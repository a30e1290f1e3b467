lowstar_library(source SOURCES source.cpp
  PUBLIC lowstar_complexes lowstar_formats lowstar_generators lowstar_projection)
