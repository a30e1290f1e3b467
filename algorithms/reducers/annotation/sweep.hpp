#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "algorithms/reducers/annotation/column_filter.hpp"
#include "algorithms/reducers/annotation/dense_sweep.hpp"
#include "algorithms/reducers/annotation/row_sets.hpp"
#include "algorithms/reducers/cpu/cell_scan.hpp"

namespace lowstar::annotation {

/// Finds the lows of one dimension, left to right, once the dimension below is done. At first it
/// does not even read a column whose low is alive. If many columns turn out positive, a filter goes
/// ahead of it, and if the sets turn dense, vectors take over.
template <class Index>
class Sweep {
 public:
  Sweep(Ledger<Index>& ledger, int dim) : ledger_(ledger), dim_(dim), sets_(ledger) {}

  void run() {
    sweep_on();
    if (resume_at_ != none && !is_dense_) {
      filter_.emplace(ledger_, dim_);
      sweep_on();
    }
    ledger_.tally.add(sets_.count());
    ledger_.tally.change_fill(sets_.fill());
    if (is_dense_) sweep_densely(ledger_, dim_, resume_at_, sets_);
    ledger_.tally.change_fill(-sets_.fill());
  }

 private:
  static constexpr std::ptrdiff_t ahead = 24;

  void sweep_on() {
    const CellSet open = ledger_.open_columns(dim_, std::exchange(resume_at_, none));
    const auto batches = open.batches(2048);
    Apart<Buffer<Index>> columns(ledger_.team.size());
    Apart<Buffer<Candidate<Index>>> slots(ledger_.team.slots());
    ledger_.team.in_order(
        std::ssize(batches),
        [&](std::int64_t batch, int worker, int slot) {
          open.list(batches[batch], columns[worker]);
          if (filter_) return filter_->sift(worker, columns[worker], slots[slot]);
          slots[slot].resize(columns[worker].size());
          Candidate<Index>* next = slots[slot].data();
          for (const Index j : columns[worker]) *next++ = {j, ledger_.lows[j], false};
        },
        [&](int slot) { return filter_ ? take<true>(slots[slot]) : take<false>(slots[slot]); });
  }

  /// False if it has set `resume_at_`.
  template <bool is_filtered>
  [[gnu::noinline]] bool take(std::span<const Candidate<Index>> candidates) {
    std::uint8_t* states = ledger_.states.data();
    Index* links = ledger_.links.data();
    for (const Candidate<Index>& candidate : candidates) {
      if (&candidates.back() - &candidate >= ahead) {
        __builtin_prefetch(states + (&candidate)[ahead].low);
        if (!is_filtered) __builtin_prefetch(links + (&candidate)[ahead].low);
      }
      const Index j = candidate.column;
      const Index low = candidate.low;
      const std::uint8_t state = states[low];
      if (is_filtered && state <= alive && (candidate.others_are_gone || others_are_gone(j))) {
        if (state == gone) {
          ledger_.settle(j, none);
        } else {
          states[low] = gone;
          sets_.emptied().push_back(low);
        }
      } else if (state == alive) {
        states[low] = in_column;
        links[low] = j;
      } else if (!reduce(j, seen_ + (&candidate - candidates.data()))) {
        resume_at_ = j;
        return false;
      }
    }
    seen_ += std::ssize(candidates);
    if (filter_) filter_->announce_gone(sets_.emptied());
    sets_.emptied().clear();
    return true;
  }

  [[nodiscard]] bool others_are_gone(Index j) const {
    const std::span<const Index> rows = ledger_.input.column(j);
    std::uint8_t any = gone;
    for (const Index row : rows.first(rows.size() - 1)) any |= ledger_.states[row];
    return any == gone;
  }

  /// False, with nothing done, if it is time for the filter or for vectors.
  bool reduce(Index j, std::int64_t seen) {
    if (!filter_ && positives_ > 256 + seen / 8) {
      sets_.emptied().clear();
      return false;
    }
    is_dense_ = has_turned_dense();
    if (is_dense_) return false;
    const Index low = sets_.reduce(j);
    ledger_.settle(j, low);
    positives_ += low == none;
    return true;
  }

  /// Whether the sets are long, and have cost about as much as writing them all out in bits.
  /// A tenth of that is enough once bits are also the quicker to add.
  bool has_turned_dense() {
    const AdditionCount& count = sets_.count();
    if (count.entries < next_density_check_) return false;
    next_density_check_ = count.entries + std::max<std::int64_t>(count.entries / 4, columns() / 16);
    if (count.entries < 8 * count.additions) return false;
    std::int64_t rows = 0;
    std::int64_t places = 0;
    for_cells_of_dimension(ledger_.input, dim_ - 1, [&](Index row) {
      rows += ledger_.states[row] != gone;
      places += ledger_.states[row] == alive;
    });
    const Field field = ledger_.input.field;
    const bool bits_add_quicker =
        field.is_binary() && count.entries > count.additions * places / 256;
    return rows <= DenseEchelon::most_rows(field) &&
           count.entries > rows * places / (bits_add_quicker ? 480 : 48);
  }

  [[nodiscard]] Index columns() const { return ledger_.input.columns(); }

  Ledger<Index>& ledger_;
  int dim_;
  RowSets<Index> sets_;
  std::optional<ColumnFilter<Index>> filter_;
  Index resume_at_ = 0;
  bool is_dense_ = false;
  std::int64_t seen_ = 0;
  std::int64_t positives_ = 0;
  std::int64_t next_density_check_ = columns() / 8;
};

}  // namespace lowstar::annotation
