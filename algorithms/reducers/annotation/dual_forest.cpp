#include "algorithms/reducers/annotation/dual_forest.hpp"

#include <algorithm>
#include <utility>

namespace lowstar::annotation {
namespace {

constexpr Side basins_per_handout = 64;

/// Whether a row with these sides separates nothing.
bool cancel(Side one, Side other, Side reversal) {
  return static_cast<bool>(int{(one ^ other) == reversal} | int{(one | other) < 2});
}

Side step_up(Side* parents, Side side) {
  return std::atomic_ref(parents[side / 2]).load(std::memory_order_relaxed) ^ (side & 1);
}

}  // namespace

DualForest::DualForest(Field field, std::int64_t top_cells, Note* notes, Team& team)
    : field_(field),
      reversal_(field.is_binary() ? 0 : 1),
      notes_(notes),
      team_(team),
      workers_(team.size()),
      basins_(top_cells + 1 + std::int64_t{basins_per_handout} * team.size()) {
  basins_[0] = {none, none};
}

template <class Index>
void DualForest::flood(const ColumnBatch<Index>& batch, int worker, bool is_shared) {
  field_.is_binary() ? flood_with<false>(batch, workers_[worker], is_shared)
                     : flood_with<true>(batch, workers_[worker], is_shared);
}

template void DualForest::flood(const ColumnBatch<std::int32_t>&, int, bool);
template void DualForest::flood(const ColumnBatch<std::int64_t>&, int, bool);

template <bool has_signs, class Index>
void DualForest::flood_with(const ColumnBatch<Index>& batch, Worker& worker, bool is_shared) {
  Note* notes = notes_;
  const Basin* basins = basins_.data();
  const Coefficient minus_one = field_.negate(1);
  const auto take = [=, this, &worker](int j, auto rows, const Coefficient* coefficients) {
    const auto is_negative = [=](std::size_t k) -> Side {
      return has_signs && coefficients[k] != 1;
    };
    const std::size_t width = rows.size();
    if (width == 0) return;
    const auto beyond_low = static_cast<Side>(read_note(notes[rows.back()]));
    const Side basin = basins[beyond_low / 2].cell > j
                           ? beyond_low ^ Side { has_signs } ^ is_negative(width - 1)
                           : new_basin(j, worker);
    Note all_seen = 0;
    if (is_shared) {
      for (std::size_t k = 0; k < width; ++k) {
        Note& note = notes[rows[k]];
        Note seen = read_note(note);
        while (!replace_note(note, seen, seen << 32 | (basin ^ is_negative(k)), true)) {
        }
        all_seen |= seen;
      }
    } else {
      for (std::size_t k = 0; k < width; ++k) {
        Note& note = notes[rows[k]];
        all_seen |= std::exchange(note, note << 32 | (basin ^ is_negative(k)));
      }
    }
    Note faults = all_seen >> 32;  // a row that had two sides already
    for (std::size_t k = 0; has_signs && k < width; ++k) {
      faults |= is_negative(k) & Side{coefficients[k] != minus_one};
    }
    if (faults != 0) is_valid_.store(false, std::memory_order_relaxed);
  };
  batch.template for_each<has_signs, 3, 4, 6>(notes, take);
}

Side DualForest::new_basin(int cell, Worker& worker) {
  if (worker.next_basin == worker.end_basin) {
    worker.next_basin = basin_count_.fetch_add(basins_per_handout, std::memory_order_relaxed);
    worker.end_basin = worker.next_basin + basins_per_handout;
    std::fill_n(&basins_[worker.next_basin], basins_per_handout, Basin{none, none});
  }
  basins_[worker.next_basin].cell = cell;
  return 2 * worker.next_basin++;
}

std::span<const DualForest::Basin> DualForest::merge_basins(const CellSet& rows, WorkTally& tally) {
  parents_.resize(basin_count_);
  for (Side number = 0; number < parents_.size(); ++number) parents_[number] = 2 * number;

  std::vector<Slot> slots(team_.slots());
  const auto batches = rows.batches(4096);
  team_.in_order(
      std::ssize(batches),
      [&](std::int64_t task, int /*worker*/, int slot) {
        rows.list(batches[batches.size() - 1 - task], slots[slot].rows);
        find_borders(slots[slot]);
      },
      [&](int slot) {
        const auto& borders = slots[slot].borders;
        for (auto border = borders.rbegin(); border != borders.rend(); ++border) {
          merge(*border, slots[slot].count);
        }
        return true;
      });
  for (const Slot& slot : slots) tally.add(slot.count);
  return std::span(basins_).first(parents_.size());
}

/// Any thread may shorten a path, since only the one that merges changes a root.
Side DualForest::root(Side side, AdditionCount& count) {
  Side* parents = parents_.data();
  const auto point = [parents](Side from, Side to) {
    std::atomic_ref(parents[from / 2]).store(to ^ (from & 1), std::memory_order_relaxed);
  };
  const Side parent = step_up(parents, side);
  Side found = step_up(parents, parent);
  for (Side above = step_up(parents, found); above != found; above = step_up(parents, found)) {
    const Side next = step_up(parents, above);
    point(found, next);
    found = next;
    count.add(2);
  }
  if (found != parent) point(side, found);
  return found;
}

/// Leaves out the rows between basins that have merged already, which are nearly all.
void DualForest::find_borders(Slot& slot) {
  const Note* notes = notes_;
  Side* parents = parents_.data();
  const Side reversal = reversal_;
  const auto one_side = [notes](int row) { return static_cast<Side>(notes[row]); };
  const auto other_side = [notes](int row) { return static_cast<Side>(notes[row] >> 32); };

  // From the last row down, so that the notes are fetched on into the next batch.
  int* const first = slot.rows.data();
  int* const end = first + slot.rows.size();
  int* kept = end;
  for (const int* next = end; next != first;) {
    const int row = *--next;
    __builtin_prefetch(notes + std::max(row - 1024, 0));
    kept[-1] = row;
    kept -= (step_up(parents, one_side(row)) ^ step_up(parents, other_side(row))) != reversal;
  }
  slot.borders.resize(end - kept);
  Border* next = slot.borders.data();
  for (const int row : std::span(kept, end)) {
    const Side one = root(one_side(row), slot.count);
    const Side other = root(other_side(row), slot.count);
    *next = {row, one, other};
    next += !cancel(one, other, reversal);
  }
  slot.borders.resize(next - slot.borders.data());
}

void DualForest::merge(const Border& border, AdditionCount& count) {
  Side elder = root(border.one, count);
  Side younger = root(border.other, count);
  if (cancel(elder, younger, reversal_)) return;
  // As unsigned, the outside's cell is the last of all.
  const auto age = [this](Side side) { return static_cast<unsigned>(basins_[side / 2].cell); };
  if (age(elder) < age(younger)) std::swap(elder, younger);
  const Side parent = elder == younger ? 0 : elder ^ (younger & 1) ^ reversal_;
  std::atomic_ref(parents_[younger / 2]).store(parent, std::memory_order_relaxed);
  basins_[younger / 2].low = border.row;
}

}  // namespace lowstar::annotation
