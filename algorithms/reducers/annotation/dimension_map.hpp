#pragma once

#include <cstdint>
#include <span>

#include "algorithms/matrix/matrix.hpp"
#include "algorithms/reducers/annotation/team.hpp"

namespace lowstar::annotation {

/// The range of dimensions in each group of consecutive cells. Wherever values tie, as in an image,
/// a filtration has long runs of one dimension, which a search for another can skip.
class DimensionMap {
 public:
  static constexpr std::int64_t group_cells = 1024;

  struct Range {
    Dimension lowest;
    Dimension highest;
  };

  DimensionMap(Team& team, std::span<const Dimension> dims);

  [[nodiscard]] std::span<const Dimension> dims() const { return dims_; }
  [[nodiscard]] std::int64_t groups() const { return std::ssize(ranges_); }
  [[nodiscard]] Range operator[](std::int64_t group) const { return ranges_[group]; }
  [[nodiscard]] int top() const { return top_; }

  /// The cells of one dimension.
  [[nodiscard]] std::int64_t count(int dim, Team& team) const;

 private:
  [[nodiscard]] std::span<const Dimension> dims_in(std::int64_t group) const;

  std::span<const Dimension> dims_;
  Buffer<Range> ranges_;
  int top_ = 0;
};

}  // namespace lowstar::annotation
