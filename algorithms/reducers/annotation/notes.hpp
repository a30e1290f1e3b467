#pragma once

#include <atomic>
#include <cstdint>

#include "algorithms/reducers/annotation/cell_set.hpp"

namespace lowstar::annotation {

/// The passes over a mesh number its cells in an int, whatever the matrix's width, and a
/// contraction numbers its sums after them.
inline constexpr std::int64_t most_mesh_cells = std::int64_t{1} << 30;

/// What a pass over a mesh knows of one row; zero at first. Threads may meet on it.
using Note = std::uint64_t;

inline Note read_note(Note& note) { return std::atomic_ref(note).load(std::memory_order_acquire); }

/// On failure, `seen` is what the note holds instead. A thread on its own needs no atomic step.
inline bool replace_note(Note& note, Note& seen, Note desired, bool is_shared) {
  if (is_shared) {
    return std::atomic_ref(note).compare_exchange_strong(seen, desired, std::memory_order_acq_rel);
  }
  note = desired;
  return true;
}

inline void set_notes(Team& team, const CellSet& rows, Note* notes, Note note) {
  const auto batches = rows.batches(1 << 13);
  Apart<Buffer<int>> listed(team.size());
  team.share(std::ssize(batches), [&](std::int64_t task, int worker) {
    rows.list(batches[task], listed[worker]);
    for (const int row : listed[worker]) notes[row] = note;
  });
}

}  // namespace lowstar::annotation
