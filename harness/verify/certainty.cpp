#include "harness/verify/certainty.hpp"

#include <fmt/format.h>

#include <limits>

#include "algorithms/core/dualize.hpp"
#include "algorithms/core/parallel.hpp"

namespace lowstar {

Certainty certainty(const Filtration& filtration, const Reduction& reduction, int threads) {
  const BoundaryMatrix& matrix = filtration.matrix;
  Certainty result;
  result.is_dual = reduction.dual_lows.has_value();
  result.is_exact_below = result.is_dual == filtration.descending;
  result.guarantee = reduction.dual_lows
                         ? guarantee(dualize(matrix, threads > 0 ? threads : available_threads()),
                                     *reduction.dual_lows)
                         : guarantee(matrix, reduction.lows);
  const std::int64_t prefix = result.guarantee.final_prefix;
  if (prefix < matrix.columns()) {
    result.value = filtration.values[result.is_dual ? matrix.columns() - 1 - prefix : prefix];
  } else {
    result.value = (result.is_exact_below ? 1 : -1) * std::numeric_limits<double>::infinity();
  }
  return result;
}

std::string describe(const Certainty& certainty) {
  const char* side = certainty.is_exact_below ? "below" : "above";
  const std::string exact =
      certainty.is_dual
          ? fmt::format("the finite bars born strictly {} {} are exact", side, certainty.value)
          : fmt::format("the barcode is exact strictly {} {}", side, certainty.value);
  return fmt::format("{}; the relative 1-norm error of the {}lows is at most {}", exact,
                     certainty.is_dual ? "dual's " : "", certainty.guarantee.l1_error_bound);
}

}  // namespace lowstar
