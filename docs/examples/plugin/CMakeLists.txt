cmake_minimum_required(VERSION 3.22)
project(my_twist CXX)

# An unoptimised build would lose every comparison.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(lowstar 0.1 REQUIRED)

add_library(my_twist MODULE my_twist.cpp)
target_link_libraries(my_twist PRIVATE lowstar::plugin)
