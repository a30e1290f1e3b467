#pragma once

#include <cstdint>
#include <vector>

#include "algorithms/core/lows.hpp"

namespace lowstar {

struct Pair {
  std::int64_t birth;
  std::int64_t death;

  bool operator==(const Pair&) const = default;
};

struct PairingSize {
  std::int64_t pairs = 0;
  std::int64_t essential = 0;
};

// These also read the lows of an unfinished matrix. There, a column that is some column's low
// counts as empty, since it will be; each low is paired with the leftmost other column that has
// it; and a cell is essential if its column is empty and it is nobody's low.

/// By ascending birth.
std::vector<Pair> persistence_pairs(const Lows& lows);
/// Ascending.
std::vector<std::int64_t> essential_cells(const Lows& lows);
PairingSize pairing_size(const Lows& lows);

}  // namespace lowstar
