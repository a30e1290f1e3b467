#pragma once

#include "algorithms/core/algorithm.hpp"

namespace lowstar {

/// Picks a reducer from the matrix's shape and the hardware, and reports it as the detail "picked".
Algorithm auto_algorithm();

}  // namespace lowstar
