#pragma once

#include <algorithm>
#include <atomic>
#include <span>

#include "algorithms/base/interrupt.hpp"
#include "algorithms/reducers/annotation/components.hpp"
#include "algorithms/reducers/annotation/dual_forest.hpp"

namespace lowstar::annotation {

/// Either end of a mesh may prove to be no graph, and is then left to other passes.
struct MeshEnds {
  bool edges_are_done = false;
  bool top_is_done = false;
};

/// Marks the ledger, and finds the lows of the edges and of the top dimension.
template <class Index>
MeshEnds join_ends(Ledger<Index>& ledger, Note* notes) {
  Team& team = ledger.team;
  const int top = ledger.dimensions.top();
  const CellSet cells = ledger.cells(top, Select::all);
  const auto batches = cells.batches(mesh_batch_size);
  DualForest forest(ledger.input.field, cells.size(), notes, team);
  Apart<ColumnBatch<Index>> columns(team.size());
  const auto flood = [&](std::int64_t task, int worker, bool is_shared) {
    if (!forest.is_valid()) return;
    ColumnBatch<Index>& batch = columns[worker];
    cells.list(batches[batches.size() - 1 - task], batch.cells);
    std::ranges::reverse(batch.cells);
    batch.locate(ledger.input);
    forest.flood(batch, worker, is_shared);
  };

  // Sharing the flood costs an atomic step an entry, so one thread has it while the others mark.
  std::atomic<bool> is_marked = false;
  std::int64_t flooded = 0;
  team.beside(
      [&] {
        for (; flooded < std::ssize(batches) && !is_marked; ++flooded) {
          throw_if_interrupted();
          flood(flooded, 0, false);
        }
      },
      [&] {
        ledger.mark();
        is_marked = true;
      });

  MeshEnds ends;
  const CellSet edges = ledger.open_columns(1);
  std::span<const DualForest::Basin> basins;
  team.beside([&] { ends.edges_are_done = join_components(ledger, edges, notes); },
              [&] {
                team.share(std::ssize(batches) - flooded, [&](std::int64_t task, int worker) {
                  flood(flooded + task, worker, team.size() > 1);
                });
                ends.top_is_done = forest.is_valid();
                if (!ends.top_is_done) return;
                basins = forest.merge_basins(ledger.cells(top - 1, Select::all), ledger.tally);
              });
  // A contraction will take the edges instead, and needs the vertices' notes blank.
  if (!ends.edges_are_done) set_notes(team, ledger.cells(0, Select::all), notes, 0);

  team.share_blocks(std::ssize(basins), 1 << 12, [&](auto begin, auto end, int /*worker*/) {
    for (const DualForest::Basin& basin : basins.subspan(begin, end - begin)) {
      if (basin.cell != none) ledger.settle(basin.cell, basin.low);
      if (basin.low != none) ledger.settle(basin.low, none);
    }
  });
  return ends;
}

}  // namespace lowstar::annotation
