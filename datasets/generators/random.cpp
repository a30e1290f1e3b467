#include "datasets/generators/random.hpp"

#include <cmath>
#include <numbers>

namespace lowstar {

Direction direction(double turns) {
  const double quarters = std::round(4 * turns);
  const double x = (4 * turns - quarters) * (std::numbers::pi / 2);
  // Taylor series, on at most an eighth of a turn.
  double cos = 1;
  double sin = 1;
  for (int k = 18; k > 0; k -= 2) {
    cos = 1 - cos * x * x / (k * (k - 1));
    sin = 1 - sin * x * x / (k * (k + 1));
  }
  Direction result{cos, sin * x};
  for (auto left = static_cast<std::int64_t>(quarters) & 3; left > 0; --left) {
    result = {0 - result.sin, result.cos};
  }
  return result;
}

double portable_log(double x) {
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  // The series of 2 artanh(z).
  const double z = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int k = 23; k > 0; k -= 2) series = series * z * z + 1.0 / k;
  return exponent * std::numbers::ln2 + 2 * z * series;
}

std::uint64_t Random::below(std::uint64_t bound) {
  const std::uint64_t biased = (0 - bound) % bound;
  while (true) {
    if (const std::uint64_t bits = engine_(); bits >= biased) return bits % bound;
  }
}

// Marsaglia's polar method.
double Random::normal() {
  while (true) {
    const double x = 2 * uniform() - 1;
    const double y = 2 * uniform() - 1;
    const double s = x * x + y * y;
    if (s > 0 && s < 1) return x * std::sqrt(-2 * portable_log(s) / s);
  }
}

}  // namespace lowstar
