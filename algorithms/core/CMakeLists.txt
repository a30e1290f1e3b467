find_package(OpenMP REQUIRED COMPONENTS CXX)

lowstar_library(core
  SOURCES
    barcode.cpp
    buffer.cpp
    dualize.cpp
    field.cpp
    guarantee.cpp
    interrupt.cpp
    lows.cpp
    matrix.cpp
    pairing.cpp
    parallel.cpp
    parameters.cpp
    reduce.cpp
    registry.cpp
    run.cpp
    spelling.cpp
    validate.cpp
  PRIVATE OpenMP::OpenMP_CXX)
