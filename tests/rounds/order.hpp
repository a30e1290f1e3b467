#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

namespace lowstar {

enum class Order { forwards, reversed, shuffled };

/// Fills `items` with 0, 1, ... in that order.
inline void put_in_order(std::vector<std::int64_t>& items, Order order, std::mt19937& random) {
  std::iota(items.begin(), items.end(), 0);
  if (order == Order::reversed) std::reverse(items.begin(), items.end());
  if (order == Order::shuffled) std::shuffle(items.begin(), items.end(), random);
}

}  // namespace lowstar
