#pragma once

// The library: data in, a boundary matrix, a reduction, a barcode out.

#include "algorithms/builtin.hpp"
#include "algorithms/core/barcode.hpp"
#include "algorithms/core/errors.hpp"
#include "algorithms/core/guarantee.hpp"
#include "algorithms/core/interrupt.hpp"
#include "algorithms/core/pairing.hpp"
#include "algorithms/core/reduce.hpp"
#include "algorithms/core/validate.hpp"
#include "datasets/complexes/complex.hpp"
#include "datasets/formats/output_file.hpp"
#include "datasets/formats/writers.hpp"
#include "datasets/source/source.hpp"
