find_package(ZLIB REQUIRED)

lowstar_library(files SOURCES output_file.cpp PUBLIC lowstar_core PRIVATE ZLIB::ZLIB)
lowstar_library(formats SOURCES writers.cpp PUBLIC lowstar_core lowstar_files PRIVATE ZLIB::ZLIB)
