#pragma once

#include <cstdint>

#include "algorithms/core/algorithm.hpp"

namespace lowstar {

/// Picks a reducer from the matrix's shape and the hardware, and reports it as the detail "picked".
Algorithm auto_algorithm();

/// Whether `morse-gpu` should finish a Rips-like matrix of this size before `annotation` does.
bool device_should_be_faster(std::int64_t columns, std::int64_t bytes, bool context_exists);

}  // namespace lowstar
