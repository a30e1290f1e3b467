lowstar_library(cpu
  SOURCES
    modular.cpp
    standard.cpp
    twist.cpp
  PUBLIC lowstar_core)
