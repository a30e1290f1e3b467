#pragma once

#include <cstddef>
#include <span>

namespace lowstar {

/// The median of some samples, with a confidence interval that assumes no distribution.
struct Summary {
  std::size_t count = 0;
  double median = 0;
  double low = 0;
  double high = 0;
  /// The chance that such an interval holds the true median: at least 0.95 from six samples on.
  /// Fewer give their whole range, and 1 - 2^(1 - count).
  double confidence = 0;

  /// Half the interval's width over the median, so 0.02 is about ±2%; infinite for one sample.
  [[nodiscard]] double spread() const;
  /// For judging differences. One or two samples say little about the noise, so their interval is
  /// widened to at least ±10%.
  [[nodiscard]] Summary cautious() const;
};

// All of these need at least one value.

double median(std::span<const double> samples);
Summary summarize(std::span<const double> samples);
double geometric_mean(std::span<const double> values);

/// Whether the difference between two medians is inside the noise: cautious intervals overlap.
bool is_tie(const Summary& a, const Summary& b);

}  // namespace lowstar
