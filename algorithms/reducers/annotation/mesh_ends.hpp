#pragma once

#include <algorithm>
#include <span>

#include "algorithms/base/parallel.hpp"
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
  // An atomic step costs more than a second thread gains. So of two, one floods and one marks.
  const bool floods_aside = team.size() == 2;

  const CellSet cells = ledger.cells(top, Select::all);
  const auto batches = cells.batches(mesh_batch_size);
  DualForest forest(ledger.input.field, cells.size(), notes, team, team.size() > 2);
  Apart<ColumnBatch<Index>> columns(team.size());
  const auto flood = [&](std::int64_t task, int worker) {
    if (!forest.is_valid()) return;
    ColumnBatch<Index>& batch = columns[worker];
    cells.list(batches[batches.size() - 1 - task], batch.cells);
    std::ranges::reverse(batch.cells);
    batch.locate(ledger.input);
    forest.flood(batch, worker);
  };
  const auto flood_alone = [&] {
    if (floods_aside) parallel_tasks(1, std::ssize(batches), flood);
  };
  team.beside(flood_alone, [&] { ledger.mark(); });

  MeshEnds ends;
  const CellSet edges = ledger.open_columns(1);
  std::span<const DualForest::Basin> basins;
  team.beside([&] { ends.edges_are_done = join_components(ledger, edges, notes); },
              [&] {
                if (!floods_aside) team.share(std::ssize(batches), flood);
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
