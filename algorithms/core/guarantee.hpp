#pragma once

#include <cstdint>

#include "algorithms/core/lows.hpp"
#include "algorithms/core/matrix.hpp"

namespace lowstar {

/// What is certain about unfinished lows without knowing the answer.
struct Guarantee {
  /// Every column before this one is final; the number of columns if all are.
  std::int64_t final_prefix = 0;
  /// Columns that are not known to be final.
  std::int64_t open_columns = 0;
  /// No less than the relative 1-norm error of the lows; may be infinite.
  double l1_error_bound = 0;
};

/// `lows` belong to `matrix`: for a dualised run, pass the dual and its `dual_lows`.
Guarantee guarantee(const BoundaryMatrix& matrix, const Lows& lows);

}  // namespace lowstar
