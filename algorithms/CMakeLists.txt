add_subdirectory(core)
add_subdirectory(cpu)
add_subdirectory(cycles)
add_subdirectory(rounds)
add_subdirectory(gpu)
add_subdirectory(distributed)

lowstar_library(algorithms SOURCES auto.cpp builtin.cpp PUBLIC lowstar_core
  PRIVATE lowstar_cpu lowstar_distributed lowstar_gpu lowstar_rounds)
