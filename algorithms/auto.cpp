#include "algorithms/auto.hpp"

#include <algorithm>

#include "algorithms/core/reduce.hpp"
#include "algorithms/cpu/cpu.hpp"

namespace lowstar {
namespace {

/// Whether the top dimension has so many more cells than the one below that most are positive, as
/// in a truncated Rips complex. Clearing cannot skip those, but in the dual it can.
bool is_top_heavy(const BoundaryMatrix& matrix) {
  const auto dims = matrix.dims();
  const int top = matrix.top_dimension();
  return std::count(dims.begin(), dims.end(), top) > std::count(dims.begin(), dims.end(), top - 1);
}

Lows delegate(const Algorithm& algorithm, bool dualize, const BoundaryMatrix& matrix, Run& run) {
  run.report_detail("picked", algorithm.name + (dualize ? ", dualized" : ""));
  run.begin_phase("reduce");
  Reduction result =
      reduce(algorithm, matrix,
             {.threads = run.threads(), .dualize = dualize, .count_work = run.counts_work()});
  if (result.work) run.report_work(*result.work);
  if (result.peak_device_bytes) run.report_device_bytes(*result.peak_device_bytes);
  return std::move(result.lows);
}

Lows reduce_with_pick(const BoundaryMatrix& matrix, Run& run) {
  if (!matrix.field().is_binary()) {
    return delegate(twist_algorithm(), is_top_heavy(matrix), matrix, run);
  }
  const Algorithm pick = annotation_algorithm();
  run.report_detail("picked", pick.name);
  return pick.reduce(matrix, run);
}

}  // namespace

Algorithm auto_algorithm() {
  return {.name = "auto",
          .summary = "the fastest reducer for this matrix on this machine",
          .citation = "lowstar",
          .abilities = {.threads = true, .any_field = true},
          .reduce = reduce_with_pick};
}

}  // namespace lowstar
