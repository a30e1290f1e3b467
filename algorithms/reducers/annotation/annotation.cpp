// A generalised union-find. Every row is gone, alive, or dead and standing for a sum of earlier
// rows. A column's low is the largest alive row in the sum of what its rows stand for, so most
// columns are settled by a few loads, and the matrix is never transposed.

#include <cmath>

#include "algorithms/base/errors.hpp"
#include "algorithms/reducers/annotation/mesh_ends.hpp"
#include "algorithms/reducers/annotation/mesh_middle.hpp"
#include "algorithms/reducers/annotation/sweep.hpp"
#include "algorithms/reducers/cpu/cpu.hpp"

namespace lowstar {
namespace annotation {
namespace {

/// Few dimensions, and no more top cells than their faces.
bool is_mesh(const DimensionMap& map, Team& team) {
  const int top = map.top();
  if (top < 2 || top > 4 || std::ssize(map.dims()) > most_mesh_cells) return false;
  return map.count(top, team) <= map.count(top - 1, team);
}

template <class Index>
Buffer<Index> reduce_with(Team& team, const MatrixView<Index>& input, Run& run) {
  WorkTally tally(run);
  Ledger<Index> ledger(input, team, tally);
  const int top = ledger.dimensions.top();
  int dim = 1;
  int last_dim = top;
  if (is_mesh(ledger.dimensions, team)) {
    run.begin_phase("join");
    Buffer<Note> notes = zeroed<Note>(team, input.columns());
    const auto [edges_are_done, top_is_done] = join_ends(ledger, notes.data());
    run.begin_phase("contract");
    for (dim = edges_are_done ? 2 : 1; dim < top; ++dim)
      MeshMiddle<Index>(ledger, notes.data(), dim).run();
    if (top_is_done) --last_dim;
  } else {
    ledger.mark();
  }
  for (; dim <= last_dim; ++dim) {
    run.begin_phase("sweep");
    Sweep<Index>(ledger, dim).run();
  }
  if (run.counts_work()) {
    run.report_detail("serial_percent", concat(std::lround(100 * team.serial_share())));
  }
  return std::move(ledger.lows);
}

Lows reduce(const BoundaryMatrix& matrix, Run& run) {
  run.begin_phase("mark");
  // With more threads, the work counts would depend on which is faster.
  const bool stays_here = run.counts_work() || matrix.columns() <= small_matrix_columns;
  Lows lows;
  Team::gather(stays_here ? 1 : run.threads(), [&](Team& team) {
    lows = matrix.visit([&](const auto& input) -> Lows { return reduce_with(team, input, run); });
  });
  return lows;
}

}  // namespace
}  // namespace annotation

Algorithm annotation_algorithm() {
  return {.name = "annotation",
          .summary = "a union-find over sums of rows: the fast CPU path",
          .citation = "lowstar",
          .abilities = {.threads = true, .any_field = true},
          .reduce = annotation::reduce};
}

}  // namespace lowstar
