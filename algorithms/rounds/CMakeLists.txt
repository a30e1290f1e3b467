lowstar_library(rounds SOURCES leftmost.cpp morse.cpp pms.cpp PUBLIC lowstar_core PRIVATE lowstar_cpu)
