#pragma once

#include <array>
#include <vector>

#include "analysis/distances/point_tree.hpp"

namespace lowstar::diagrams {

/// Costs as integers, on which pivots are exact. Lengths from `reach` on all cost `ceiling`.
struct Costs {
  static constexpr double ceiling = 0x1p44;

  double order;
  double reach;

  double operator()(double length) const {
    const double share = std::min(length / reach, 1.0);
    return ceiling * (order == 1 ? share : order == 2 ? share * share : std::pow(share, order));
  }
};

/// Points with prices, among which it finds the cheapest to reach.
class PricedPoints {
 public:
  PricedPoints(std::vector<Point> points, Costs costs) : tree_(std::move(points)), costs_(costs) {}

  [[nodiscard]] const PointTree& points() const { return tree_; }
  /// In the order of `points()`.
  void set_prices(std::vector<double> prices);
  /// The index of the point with the least sum of cost and price, or -1 if none is below `limit`.
  [[nodiscard]] int cheapest(const Point& from, double limit) const;

 private:
  using Sides = std::array<double, 4>;

  [[nodiscard]] Sides costs_past_sides(const PointTree::Box& box, const Point& point) const;

  PointTree tree_;
  Costs costs_;
  /// For each side of each box: the least sum of a price and the cost of going straight in to it.
  std::vector<Sides> entry_prices_;
};

}  // namespace lowstar::diagrams
