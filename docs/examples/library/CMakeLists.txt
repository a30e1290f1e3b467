cmake_minimum_required(VERSION 3.22)
project(bars CXX)

find_package(lowstar 0.1 REQUIRED)

add_executable(bars bars.cpp)
target_link_libraries(bars PRIVATE lowstar::lowstar)
