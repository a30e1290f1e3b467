# Only the program uses the catalogue, so the library alone needs neither curl nor OpenSSL.
if(NOT LOWSTAR_HARNESS)
  return()
endif()

find_package(CURL REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

lowstar_library(catalogue SOURCES catalogue.cpp entries.cpp fetch.cpp
  PUBLIC lowstar_core PRIVATE lowstar_files CURL::libcurl OpenSSL::Crypto)
