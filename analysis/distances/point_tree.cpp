#include "analysis/distances/point_tree.hpp"

namespace lowstar::diagrams {

PointTree::PointTree(std::vector<Point> points)
    : points_(std::move(points)), weights_(points_.size()), leaves_(points_.size()) {
  split(1, 0, size());
}

void PointTree::split(int box, int begin, int end) {
  Box bounds{{infinity, infinity}, {-infinity, -infinity}, begin, end};
  for (int index = begin; index < end; ++index) {
    const Point& point = points_[index];
    bounds.low = {std::min(bounds.low.birth, point.birth), std::min(bounds.low.death, point.death)};
    bounds.high = {std::max(bounds.high.birth, point.birth),
                   std::max(bounds.high.death, point.death)};
    leaves_[index] = box;
  }
  boxes_.resize(std::max<std::size_t>(boxes_.size(), box + 1));
  boxes_[box] = bounds;
  if (bounds.is_leaf()) return;

  const bool is_wide = bounds.high.birth - bounds.low.birth > bounds.high.death - bounds.low.death;
  const auto axis = is_wide ? &Point::birth : &Point::death;
  const int middle = begin + (end - begin) / 2;
  std::nth_element(points_.begin() + begin, points_.begin() + middle, points_.begin() + end,
                   [axis](const Point& a, const Point& b) { return a.*axis < b.*axis; });
  split(2 * box, begin, middle);
  split(2 * box + 1, middle, end);
}

bool PointTree::reweigh(int box) {
  Box& bounds = boxes_[box];
  double least = infinity;
  if (bounds.is_leaf()) {
    for (int i = bounds.begin; i < bounds.end; ++i) least = std::min(least, weights_[i]);
  } else {
    least = std::min(boxes_[2 * box].least_weight, boxes_[2 * box + 1].least_weight);
  }
  return std::exchange(bounds.least_weight, least) != least;
}

void PointTree::set_weight(int index, double weight) {
  weights_[index] = weight;
  for (int box = leaves_[index]; box > 0 && reweigh(box);) box /= 2;
}

void PointTree::set_weights(std::vector<double> weights) {
  weights_ = std::move(weights);
  for (int box = static_cast<int>(boxes_.size()) - 1; box > 0; --box) reweigh(box);
}

int PointTree::lightest_within(const Point& centre, double radius) const {
  const auto bound = [&](int box) {
    return boxes_[box].to(centre) <= radius ? boxes_[box].least_weight : infinity;
  };
  const auto cost = [&](int i) { return points_[i].to(centre) <= radius ? weights_[i] : infinity; };
  return minimize(infinity, bound, cost).index;
}

double PointTree::nearest(const Point& centre, double limit) const {
  const auto bound = [&](int box) {
    return boxes_[box].least_weight < infinity ? boxes_[box].to(centre) : infinity;
  };
  const auto cost = [&](int i) {
    return weights_[i] < infinity ? points_[i].to(centre) : infinity;
  };
  return minimize(limit, bound, cost).cost;
}

}  // namespace lowstar::diagrams
