#include "analysis/statistics/summary.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace lowstar {
namespace {

/// The chance of exactly `heads` in `tosses` of a fair coin.
double chance_of_heads(double heads, double tosses) {
  return std::exp(std::lgamma(tosses + 1) - std::lgamma(heads + 1) -
                  std::lgamma(tosses - heads + 1) - tosses * std::log(2.0));
}

}  // namespace

double Summary::spread() const {
  if (count < 2) return std::numeric_limits<double>::infinity();
  return high == low ? 0 : (high - low) / (2 * median);
}

Summary Summary::cautious() const {
  if (count > 2) return *this;
  return {count, median, std::min(low, 0.9 * median), std::max(high, 1.1 * median), confidence};
}

double median(std::span<const double> samples) { return summarize(samples).median; }

// Each sample falls below the true median like a coin toss, so the binomial tails say how many
// samples may be dropped from each end.
Summary summarize(std::span<const double> samples) {
  constexpr double allowed_miss = 0.05;
  std::vector<double> sorted(samples.begin(), samples.end());
  std::sort(sorted.begin(), sorted.end());
  const std::size_t count = sorted.size();

  std::size_t dropped = 0;
  double miss = 2 * chance_of_heads(0, count);
  while (miss + 2 * chance_of_heads(dropped + 1, count) <= allowed_miss) {
    miss += 2 * chance_of_heads(++dropped, count);
  }
  return {.count = count,
          .median = (sorted.at((count - 1) / 2) + sorted.at(count / 2)) / 2,
          .low = sorted[dropped],
          .high = sorted[count - 1 - dropped],
          .confidence = 1 - miss};
}

double geometric_mean(std::span<const double> values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / values.size());
}

bool is_tie(const Summary& a, const Summary& b) {
  return a.cautious().low <= b.cautious().high && b.cautious().low <= a.cautious().high;
}

}  // namespace lowstar
