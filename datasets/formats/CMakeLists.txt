find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)

lowstar_library(files SOURCES output_file.cpp PUBLIC lowstar_core PRIVATE ZLIB::ZLIB)

lowstar_library(formats
  SOURCES
    input.cpp tokens.cpp layout.cpp rows.cpp table.cpp matrix_builder.cpp
    arrays.cpp coordinates.cpp dipha.cpp distances.cpp grids.cpp phat.cpp png.cpp points.cpp
    kinds.cpp read.cpp writers.cpp
  PUBLIC lowstar_complexes lowstar_files
  PRIVATE ZLIB::ZLIB PNG::PNG)
