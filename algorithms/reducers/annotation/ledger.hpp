#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <span>

#include "algorithms/reducers/annotation/cell_set.hpp"
#include "algorithms/reducers/cpu/work_tally.hpp"

namespace lowstar::annotation {

/// What all steps of one reduction share. The arrays have one entry per cell.
template <class Index>
struct Ledger {
  Ledger(const MatrixView<Index>& matrix, Team& threads, WorkTally& work)
      : input(matrix),
        team(threads),
        tally(work),
        dimensions(team, matrix.dims),
        lows(matrix.columns()),
        states(zeroed<std::uint8_t>(team, matrix.columns())) {}

  /// Notes every input low, and marks it and every empty column as positive: that is clearing.
  void mark() {
    // A huge page of lows per block where there are many, so that no two threads fault on one.
    const std::int64_t block = input.columns() >> 20 >= team.size() ? 1 << 19 : 1 << 16;
    team.share_blocks(input.columns(), block, [&](auto begin, auto end, int /*worker*/) {
      note_lows(static_cast<Index>(begin), static_cast<Index>(end));
    });
    team.share_blocks(input.columns(), block, [&](auto begin, auto end, int /*worker*/) {
      Index* __restrict low_of = lows.data();
      const std::uint8_t* __restrict state_of = states.data();
      for (auto j = begin; j < end; ++j) low_of[j] |= -Index{state_of[j]};
    });
  }

  [[nodiscard]] CellSet cells(int dim, Select select, Index first = 0) const {
    return {team, dimensions, states.data(), dim, select, first};
  }

  /// The columns that are not known to be positive.
  [[nodiscard]] CellSet open_columns(int dim, Index first = 0) const {
    return cells(dim, Select::only_gone, first);
  }

  /// Sets the final low of column j, which may be none.
  void settle(Index j, Index low) {
    lows[j] = low;
    states[j] = low == none ? alive : gone;
  }

  MatrixView<Index> input;
  Team& team;
  WorkTally& tally;
  DimensionMap dimensions;
  Buffer<Index> lows;  ///< a column's input low until it is known to differ
  Buffer<std::uint8_t> states;
  Buffer<Index> links;          ///< empty until a sweep needs it
  Buffer<Coefficient> factors;  ///< the same, and mod 2 for good

 private:
  void note_lows(Index begin, Index end) {
    const Index* offsets = input.offsets.data();
    const Index* rows = input.rows.data();
    Index* low_of = lows.data();
    std::uint8_t* state_of = states.data();
    // Eight loads, then their stores: alternating them takes up to twice as long.
    std::array<Index, 8> positives;
    for (Index j = begin, start = offsets[begin]; j < end;) {
      const auto found = std::span(positives).first(std::min<Index>(positives.size(), end - j));
      for (Index& positive : found) {
        const Index stop = offsets[j + 1];
        // Which columns are empty cannot be predicted, so nothing branches on it.
        const Index if_empty = -Index{start == stop};
        const Index low = (stop == 0 ? 0 : rows[stop - 1]) | if_empty;
        low_of[j++] = low;
        positive = low + (j & if_empty);
        start = stop;
      }
      for (const Index cell : found) {
        std::atomic_ref(state_of[cell]).store(alive, std::memory_order_relaxed);
      }
    }
  }
};

}  // namespace lowstar::annotation
