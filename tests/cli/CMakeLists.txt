# For the pytest files here.
add_library(faulty_plugin MODULE faulty_plugin.cpp)
lowstar_compile_settings(faulty_plugin)
target_link_libraries(faulty_plugin PRIVATE lowstar::plugin)
