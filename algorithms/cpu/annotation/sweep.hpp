#pragma once

#include <algorithm>
#include <limits>

#include "algorithms/cpu/annotation/dense_sweep.hpp"
#include "algorithms/cpu/annotation/open_columns.hpp"
#include "algorithms/cpu/annotation/row_sets.hpp"

namespace lowstar::annotation {

/// Finds the lows of one dimension, left to right, once the dimension below is done.
template <class Index>
class Sweep {
 public:
  Sweep(Ledger<Index>& ledger, int dim) : ledger_(ledger), dim_(dim), sets_(ledger) {}

  void run(WorkTally& tally) {
    const Index stopped_at = sweep_while_sparse();
    tally.add(sets_.count());
    tally.change_fill(sets_.fill());
    if (stopped_at != none) sweep_densely(ledger_, dim_, stopped_at, sets_, tally);
    tally.change_fill(-sets_.fill());
  }

 private:
  /// Bit sets for more rows than this would take over a gigabyte.
  static constexpr std::int64_t most_dense_rows = 1 << 17;

  /// Returns the column from which bit sets should take over, or none.
  Index sweep_while_sparse() {
    std::uint8_t* states = ledger_.states.data();
    Index* lows = ledger_.lows.data();
    Index* links = ledger_.links.data();
    const MatrixView<Index> input = ledger_.input;

    OpenColumns<Index> open(ledger_, dim_);
    for (auto batch = open.next_batch(); !batch.empty(); batch = open.next_batch()) {
      for (const Index j : batch) {
        const Index low = lows[j];
        if (states[low] == alive) {
          states[low] = in_column;
          links[low] = j;
          lows[low] = none;
          continue;
        }
        std::uint8_t any = gone;
        for (const Index row : input.column(j)) any |= states[row];
        if (any == gone) {
          states[j] = alive;
          lows[j] = none;
          continue;
        }
        if (has_turned_dense()) return j;
        reduce(j);
      }
    }
    return none;
  }

  void reduce(Index j) {
    const std::span<Index> sum = sets_.evaluate(ledger_.input.column(j));
    if (sum.empty()) return ledger_.mark_positive(j);
    std::iter_swap(std::max_element(sum.begin(), sum.end()), sum.end() - 1);
    ledger_.pair(sum.back(), j);
    sets_.assign(sum.back(), sum.first(sum.size() - 1));
  }

  /// Whether the sets are long, and have cost as much as it would to write all of them out in bits.
  bool has_turned_dense() {
    const AdditionCount& count = sets_.count();
    if (count.entries < next_density_check_) return false;
    next_density_check_ = 2 * count.entries;
    if (count.entries < 8 * count.additions) return false;
    const std::int64_t rows = std::ssize(rows_in_play(ledger_, dim_ - 1));
    return rows <= most_dense_rows && count.entries > rows * rows / 32;
  }

  Ledger<Index>& ledger_;
  int dim_;
  RowSets<Index> sets_;
  std::int64_t next_density_check_ = ledger_.input.columns();
};

}  // namespace lowstar::annotation
