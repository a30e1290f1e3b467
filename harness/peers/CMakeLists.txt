lowstar_library(peers SOURCES peers.cpp PUBLIC lowstar_core)
