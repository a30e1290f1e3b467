// A generalised union-find. Every row is gone, alive, or dead and standing for a set of earlier
// rows. A column's low is the largest alive row in the sum of what its rows stand for, so most
// columns are settled by a few byte loads, and none is ever copied.

#include "algorithms/cpu/annotation/dual_forest.hpp"
#include "algorithms/cpu/annotation/sweep.hpp"
#include "algorithms/cpu/cpu.hpp"

namespace lowstar {
namespace annotation {
namespace {

template <class Index>
void clear_lows_of_dimension(Ledger<Index>& ledger, int dim) {
  const auto& input = ledger.input;
  parallel_blocks(ledger.threads, input.columns(), 1 << 16, [&](Index begin, Index end, int) {
    for_cells_of_dimension(input.dims, dim, begin, end, [&](Index j) {
      if (ledger.lows[j] != none) ledger.mark_positive(ledger.lows[j]);
    });
  });
}

template <class Index>
Buffer<Index> reduce(const MatrixView<Index>& input, Run& run) {
  run.begin_phase("mark");
  WorkTally tally(run);
  Ledger<Index> ledger(input, run.threads());
  const int top = input.top_dimension();

  bool top_is_done = false;
  run.begin_phase("top");
  if (top >= 2) top_is_done = DualForest<Index>(ledger, top).run(tally);
  run.begin_phase("clear");
  if (top_is_done) clear_lows_of_dimension(ledger, top);
  for (int dim = 1; dim <= top - (top_is_done ? 1 : 0); ++dim) {
    run.begin_phase("sweep" + std::to_string(std::min(dim, 4)));
    Sweep<Index>(ledger, dim).run(tally);
  }
  run.begin_phase("free");
  return std::move(ledger.lows);
}

}  // namespace
}  // namespace annotation

Algorithm annotation_algorithm() {
  return {.name = "annotation",
          .summary = "a union-find over sets of rows: the fast CPU path",
          .citation = "lowstar",
          .abilities = {.threads = true},
          .reduce = for_both_widths(
              [](const auto& matrix, Run& run) { return annotation::reduce(matrix, run); })};
}

}  // namespace lowstar
