#pragma once

#include <array>

#include "algorithms/cpu/annotation/ledger.hpp"
#include "algorithms/cpu/cell_scan.hpp"
#include "algorithms/cpu/work_tally.hpp"

namespace lowstar::annotation {

/// The top dimension of an image, an alpha complex or any other pseudomanifold. Where no row has
/// more than two entries, the top cells and the outside form a graph with the rows as its edges,
/// and by duality the lows come from a union-find over the rows in reverse.
template <class Index>
class DualForest {
 public:
  DualForest(Ledger<Index>& ledger, int top)
      : ledger_(ledger), top_(top), outside_(ledger.input.columns()) {}

  /// Sets the lows of the top dimension and nothing else that is shared, unless some row has three
  /// entries: then it returns false.
  bool run(WorkTally& tally) {
    number_rows();
    if (!collect_cofaces()) return false;
    merge_in_reverse();
    tally.add(count_);
    return true;
  }

 private:
  /// In the numbering of the top cells, from 1; 0 is the outside.
  struct Cofaces {
    Index earlier;
    Index later;
  };
  /// Of 64 consecutive cells: which are rows, and how many rows come before.
  struct RowRun {
    std::uint64_t mask;
    Index before;
  };

  void number_rows() {
    const auto dims = ledger_.input.dims;
    runs_.resize((dims.size() + 63) / 64);
    Index rows = 0;
    for (std::size_t run = 0; run < runs_.size(); ++run) {
      const std::uint64_t mask =
          equal_bytes(&dims[run * 64], std::ssize(dims) - run * 64, top_ - 1);
      runs_[run] = {mask, rows};
      rows += std::popcount(mask);
    }
    cofaces_.assign(rows, {0, 0});
  }

  [[nodiscard]] Index number_of(Index row) const {
    const RowRun& run = runs_[static_cast<std::size_t>(row) / 64];
    return run.before + std::popcount(run.mask & ~(~std::uint64_t{0} << (row & 63)));
  }

  bool collect_cofaces() {
    const MatrixView<Index> input = ledger_.input;
    cells_.push_back(outside_);
    bool crowded = false;
    for (std::int64_t begin = 0; begin < input.columns() && !crowded; begin += 4096) {
      const auto end = static_cast<Index>(std::min<std::int64_t>(begin + 4096, input.columns()));
      for_cells_of_dimension(input.dims, top_, static_cast<Index>(begin), end, [&](Index j) {
        const auto cell = static_cast<Index>(cells_.size());
        cells_.push_back(j);
        for (const Index row : input.column(j)) {
          Cofaces& pair = cofaces_[number_of(row)];
          crowded |= pair.earlier != 0;
          pair = {pair.later, cell};
        }
      });
    }
    return !crowded;
  }

  Index root(Index cell) {
    while (parents_[cell] != cell) {
      cell = parents_[cell] = parents_[parents_[cell]];
      count_.add(2);
    }
    return cell;
  }

  void merge_in_reverse() {
    parents_.resize(cells_.size());
    for (Index cell = 0; cell < std::ssize(cells_); ++cell) parents_[cell] = cell;

    const Cofaces* pair = cofaces_.data() + cofaces_.size();
    for (std::int64_t run = std::ssize(runs_) - 1; run >= 0; --run) {
      if (run % 1024 == 0) throw_if_interrupted();
      for (std::uint64_t mask = runs_[run].mask; mask != 0;) {
        const int bit = 63 - std::countl_zero(mask);
        mask ^= std::uint64_t{1} << bit;
        --pair;
        if (parents_[pair->earlier] == parents_[pair->later]) continue;
        Index younger = root(pair->earlier);
        Index elder = root(pair->later);
        parents_[pair->later] = elder;
        parents_[pair->earlier] = younger;
        if (younger == elder) continue;
        // Going backwards, later cells are the elders, and the outside is the eldest.
        if (younger == 0 || (elder != 0 && younger > elder)) std::swap(younger, elder);
        parents_[younger] = elder;
        ledger_.lows[cells_[younger]] = static_cast<Index>(run * 64 + bit);
      }
    }
    for (Index cell = 1; cell < std::ssize(cells_); ++cell) {
      if (parents_[cell] == cell) ledger_.lows[cells_[cell]] = none;
    }
  }

  Ledger<Index>& ledger_;
  int top_;
  Index outside_;
  Buffer<RowRun> runs_;
  Buffer<Cofaces> cofaces_;
  Buffer<Index> cells_;
  Buffer<Index> parents_;
  AdditionCount count_;
};

}  // namespace lowstar::annotation
