lowstar_library(plugins SOURCES plugins.cpp
  PUBLIC lowstar_algorithms PRIVATE lowstar_peers ${CMAKE_DL_LIBS})
