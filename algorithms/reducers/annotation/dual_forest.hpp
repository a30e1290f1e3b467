#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "algorithms/reducers/annotation/cell_set.hpp"
#include "algorithms/reducers/annotation/column_batch.hpp"
#include "algorithms/reducers/cpu/work_tally.hpp"

namespace lowstar::annotation {

/// Twice a basin's number, plus one if its orientation is reversed. Basin 0 is the outside, and a
/// row's note holds its two sides.
using Side = std::uint32_t;

/// The top dimension of an image, an alpha complex or any other pseudomanifold. Where no row has
/// more than two entries, the top cells and the outside form a graph with the rows as its edges,
/// and by duality the lows come from a union-find over the rows in reverse. A cell whose low leads
/// to the basin of a later cell keeps that low and joins that basin, so only basins are left to
/// merge. Mod an odd prime, a basin that cannot be oriented ends as if it had met the outside.
class DualForest {
 public:
  /// The cell that a basin started from, and its low. A number that went unused has no cell.
  struct Basin {
    int cell;
    int low;
  };

  DualForest(Field field, std::int64_t top_cells, Note* notes, Team& team);

  /// Takes any top cells, on any thread. The closer they come to descending, the fewer the basins.
  /// `is_shared` says whether other threads may be flooding too.
  template <class Index>
  void flood(const ColumnBatch<Index>& batch, int worker, bool is_shared);

  /// False if a row has three entries, or a coefficient other than 1 and -1.
  [[nodiscard]] bool is_valid() const { return is_valid_.load(std::memory_order_relaxed); }

  /// Once all cells are taken. Every cell that is not listed keeps its input low.
  std::span<const Basin> merge_basins(const CellSet& rows, WorkTally& tally);

 private:
  struct Border {
    int row;
    Side one;
    Side other;
  };
  struct alignas(64) Worker {
    Side next_basin = 0;
    Side end_basin = 0;
  };
  struct alignas(64) Slot {
    Buffer<int> rows;
    Buffer<Border> borders;
    AdditionCount count;
  };

  template <bool has_signs, class Index>
  void flood_with(const ColumnBatch<Index>& batch, Worker& worker, bool is_shared);
  Side new_basin(int cell, Worker& worker);
  Side root(Side side, AdditionCount& count);
  void find_borders(Slot& slot);
  void merge(const Border& border, AdditionCount& count);

  Field field_;
  Side reversal_;  ///< 1, or 0 mod 2
  Note* notes_;
  Team& team_;
  std::vector<Worker> workers_;
  Buffer<Basin> basins_;
  Buffer<Side> parents_;
  std::atomic<bool> is_valid_ = true;
  alignas(64) std::atomic<Side> basin_count_ = 1;
};

}  // namespace lowstar::annotation
