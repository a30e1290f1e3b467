#include "analysis/distances/point_tree.hpp"

namespace lowstar::diagrams {

std::pair<Point, Point> corners(std::span<const Point> points) {
  Point low{infinity, infinity};
  Point high{-infinity, -infinity};
  for (const Point& point : points) {
    low = {std::min(low.birth, point.birth), std::min(low.death, point.death)};
    high = {std::max(high.birth, point.birth), std::max(high.death, point.death)};
  }
  return {low, high};
}

void halve(std::span<Point> points) {
  const auto [low, high] = corners(points);
  const auto axis = high.birth - low.birth > high.death - low.death ? &Point::birth : &Point::death;
  std::nth_element(points.begin(), points.begin() + std::ssize(points) / 2, points.end(),
                   [axis](const Point& a, const Point& b) { return a.*axis < b.*axis; });
}

PointTree::PointTree(std::vector<Point> points)
    : points_(std::move(points)), weights_(points_.size()), leaves_(points_.size()) {
  split(1, 0, size());
}

void PointTree::split(int box, int begin, int end) {
  const auto inside = std::span(points_).subspan(begin, end - begin);
  const auto [low, high] = corners(inside);
  boxes_.resize(std::max<std::size_t>(boxes_.size(), box + 1));
  boxes_[box] = {low, high, begin, end};
  if (boxes_[box].is_leaf()) {
    std::fill(leaves_.begin() + begin, leaves_.begin() + end, box);
    return;
  }
  halve(inside);
  const int middle = begin + (end - begin) / 2;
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
