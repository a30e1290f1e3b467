#include "analysis/distances/transport_prices.hpp"

namespace lowstar::diagrams {

PricedPoints::Sides PricedPoints::costs_past_sides(const PointTree::Box& box,
                                                   const Point& point) const {
  const auto cost = [this](double length) { return length / costs_.reach * Costs::ceiling; };
  return {cost(point.birth - box.low.birth), cost(box.high.birth - point.birth),
          cost(point.death - box.low.death), cost(box.high.death - point.death)};
}

void PricedPoints::set_prices(std::vector<double> prices) {
  tree_.set_weights(std::move(prices));
  if (costs_.order != 1) return;
  entry_prices_.clear();
  for (const PointTree::Box& box : tree_.boxes()) {
    Sides least = {infinity, infinity, infinity, infinity};
    for (int i = box.begin; i < box.end; ++i) {
      const Sides costs = costs_past_sides(box, tree_[i]);
      for (std::size_t side = 0; side < least.size(); ++side) {
        least[side] = std::min(least[side], costs[side] + tree_.weight(i));
      }
    }
    entry_prices_.push_back(least);
  }
}

int PricedPoints::cheapest(const Point& from, double limit) const {
  const auto boxes = tree_.boxes();
  const auto cost = [&](int i) { return costs_(tree_[i].to(from)) + tree_.weight(i); };
  const auto bound = [&](int box) {
    const PointTree::Box& bounds = boxes[box];
    // In a box that dwarfs the costs, the linear bound would drown in rounding.
    if (costs_.order != 1 || bounds.low.to(bounds.high) / 1024 > costs_.reach) {
      return costs_(bounds.to(from)) + bounds.least_weight;
    }
    // At order 1 prices fall as fast as costs rise, so whole regions tie, and the nearest corner
    // and the lowest price say little. But a cost is then the greatest of four linear ones.
    const Sides past = costs_past_sides(bounds, from);
    const Sides& entry = entry_prices_[box];
    const double linear = std::max(std::max(entry[0] - past[0], entry[1] - past[1]),
                                   std::max(entry[2] - past[2], entry[3] - past[3]));
    return std::min(bounds.least_weight + Costs::ceiling, linear);
  };
  return tree_.minimize(limit, bound, cost).index;
}

}  // namespace lowstar::diagrams
