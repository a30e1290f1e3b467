lowstar_library(cpu
  SOURCES
    annotation/annotation.cpp
    annotation/dense_echelon.cpp
    chunk.cpp
    exhaustive.cpp
    lockfree.cpp
    modular.cpp
    retrospective.cpp
    row.cpp
    spectral.cpp
    standard.cpp
    swap.cpp
    twist.cpp
  PUBLIC lowstar_core)
