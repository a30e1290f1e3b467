#pragma once

#include <atomic>
#include <functional>
#include <utility>
#include <vector>

#include "algorithms/reducers/annotation/contraction.hpp"
#include "algorithms/reducers/annotation/remainder.hpp"
#include "algorithms/reducers/annotation/sweep.hpp"

namespace lowstar::annotation {

/// Finds the lows of one dimension of a mesh, once the one below is done. Its sets reach far, and
/// are better contracted in a few passes than followed on demand. A sweep takes what those leave.
template <class Index>
class MeshMiddle {
 public:
  MeshMiddle(Ledger<Index>& ledger, Note* notes, int dim)
      : ledger_(ledger),
        team_(ledger.team),
        notes_(notes),
        dim_(dim),
        open_(ledger.open_columns(dim)),
        contraction_(ledger.input.field, ledger.input.columns(), open_.size(), notes, team_) {}

  void run() {
    contract_input();
    // Contracting again pays while it leaves much less, since all threads share it.
    std::int64_t before = open_.size();
    while (columns_left_ > few_columns && 3 * columns_left_ < 2 * before) {
      before = columns_left_;
      contract_again();
    }
    sweep(make_remainder(left_, ledger_.input.columns(), ledger_.input.field, team_));
    ledger_.tally.change_fill(-entries_left_);
  }

 private:
  static constexpr std::int64_t few_columns = 2 * mesh_batch_size;

  void contract_input() {
    set_notes(team_, ledger_.cells(dim_ - 1, Select::only_gone), notes_, Contraction::dropped);
    const auto batches = open_.batches(mesh_batch_size);
    Apart<ColumnBatch<Index>> columns(team_.size());
    contract(std::ssize(batches), [&](std::int64_t task, int worker) {
      open_.list(batches[task], columns[worker].cells);
      columns[worker].locate(ledger_.input);
      contraction_.take(columns[worker], worker);
    });
  }

  void contract_again() {
    const auto groups = group_lists(left_, mesh_batch_size / 4);
    team_.share(std::ssize(groups), [&](std::int64_t task, int /*worker*/) {
      for (const ColumnList& list : groups[task]) {
        for (const int row : list.rows) {
          std::atomic_ref(notes_[row]).store(0, std::memory_order_relaxed);
        }
        // A column that is not left over again keeps this low.
        for (int k = 0; k < list.size(); ++k) ledger_.lows[list.cells[k]] = list.low(k);
      }
    });
    Apart<ColumnBatch<int>> columns(team_.size());
    contract(std::ssize(groups), [&](std::int64_t task, int worker) {
      for (const ColumnList& list : groups[task]) {
        columns[worker].assign(list);
        contraction_.take(columns[worker], worker);
      }
    });
  }

  /// One pass, in which `take` feeds the contraction.
  void contract(std::int64_t tasks, const std::function<void(std::int64_t, int)>& take) {
    std::vector<ColumnList> lists(tasks);
    team_.share(tasks, [&](std::int64_t task, int worker) {
      take(task, worker);
      auto [columns, positives] = contraction_.leftovers(worker);
      for (const int j : positives) ledger_.settle(j, none);
      lists[task] = std::move(columns);
    });
    left_ = std::move(lists);
    const std::int64_t entries_before = std::exchange(entries_left_, 0);
    columns_left_ = 0;
    for (const ColumnList& list : left_) {
      columns_left_ += list.size();
      entries_left_ += std::ssize(list.rows);
    }
    ledger_.tally.change_fill(entries_left_);
    contraction_.finish(ledger_.tally);
    ledger_.tally.change_fill(-entries_before);
  }

  void sweep(const Remainder& remainder) {
    const MatrixView<int> matrix = remainder.matrix.view();
    Ledger<int> small(matrix, team_, ledger_.tally);
    small.mark();
    Sweep<int>(small, 1).run();
    team_.share_blocks(matrix.columns(), 1 << 12, [&](auto begin, auto end, int /*worker*/) {
      for (auto k = begin; k < end; ++k) {
        if (matrix.dims[k] == 0) continue;
        const int low = small.lows[k];
        ledger_.settle(remainder.cells[k], low == none ? none : remainder.cells[low]);
      }
    });
  }

  Ledger<Index>& ledger_;
  Team& team_;
  Note* notes_;
  int dim_;
  CellSet open_;
  Contraction contraction_;
  std::vector<ColumnList> left_;
  std::int64_t columns_left_ = 0;
  std::int64_t entries_left_ = 0;
};

}  // namespace lowstar::annotation
