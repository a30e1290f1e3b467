#pragma once

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace lowstar {

// The standard fixes the bits of its engines, but not those of its distributions, of std::shuffle,
// or of sin and log. These use only operations that IEEE 754 rounds exactly.

struct Direction {
  double cos;
  double sin;
};

/// At an angle of `turns` times 2 pi.
Direction direction(double turns);

/// The natural logarithm of a positive number.
double portable_log(double x);

class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  /// In [0, 1).
  double uniform() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }
  std::uint64_t below(std::uint64_t bound);
  double normal();

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace lowstar
