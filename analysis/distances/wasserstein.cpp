// The Wasserstein distance is a transport problem in which equal bars are one node. The network
// simplex method solves it on a few arcs, a kd-tree looks among all the others for arcs that would
// lower the cost, and the two take turns until there are none.

#include "analysis/distances/wasserstein.hpp"

#include <array>
#include <map>

#include "algorithms/core/interrupt.hpp"
#include "analysis/distances/transport_basis.hpp"

namespace lowstar::diagrams {
namespace {

using Arc = TransportBasis::Arc;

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

class Transport {
 public:
  Transport(const std::vector<Point>& sources, const std::vector<Point>& sinks, Costs costs)
      : sources_(sources), sinks_(sinks), costs_(costs), basis_(first_basis()) {
    do {
      throw_if_interrupted();
      basis_.optimize(arcs_);
    } while (add_improving_arcs());
  }

  [[nodiscard]] double distance() const {
    Norm norm(costs_.order);
    for (int node = 0; node < basis_.diagonal(); ++node) {
      if (basis_.flow(node) == 0) continue;
      const int other = basis_.parent(node);
      norm.add(
          other == basis_.diagonal() ? point(node).to_diagonal() : point(node).to(point(other)),
          basis_.flow(node));
    }
    return norm.value();
  }

 private:
  [[nodiscard]] const Point& point(int node) const {
    return node < sources_.size() ? sources_[node] : sinks_[node - sources_.size()];
  }

  TransportBasis first_basis() {
    const int diagonal = sources_.size() + sinks_.size();
    std::vector<int> masses;
    std::vector<std::int64_t> costs;
    for (int node = 0; node < diagonal; ++node) {
      masses.push_back(point(node).count);
      costs.push_back(static_cast<std::int64_t>(costs_(point(node).to_diagonal())));
      arcs_.push_back(node < sources_.size() ? Arc{node, diagonal, costs.back()}
                                             : Arc{diagonal, node, costs.back()});
    }
    return {sources_.size(), masses, costs};
  }

  bool add_improving_arcs() {
    std::vector<double> weights(sinks_.size());
    for (int j = 0; j < sinks_.size(); ++j) weights[j] = -basis_.potential(sources_.size() + j);
    sinks_.set_weights(std::move(weights));
    const std::size_t known = arcs_.size();
    const auto boxes = sinks_.boxes();
    for (int i = 0; i < sources_.size(); ++i) {
      const Point& from = sources_[i];
      const auto best = sinks_.minimize(
          -basis_.potential(i) - 2.0,
          [&](int box) { return costs_(boxes[box].to(from)) + boxes[box].least_weight; },
          [&](int j) { return costs_(sinks_[j].to(from)) + sinks_.weight(j); });
      if (best.index < 0) continue;
      arcs_.push_back({i, sources_.size() + best.index,
                       static_cast<std::int64_t>(costs_(sinks_[best.index].to(from)))});
    }
    return arcs_.size() > known;
  }

  PointTree sources_;
  PointTree sinks_;
  Costs costs_;
  std::vector<Arc> arcs_;
  TransportBasis basis_;
};

/// Equal points as one. At order 1 the triangle inequality lets common points cancel.
std::array<std::vector<Point>, 2> distinct_points(const std::vector<Point>& a,
                                                  const std::vector<Point>& b, bool cancel) {
  std::map<std::pair<double, double>, std::array<int, 2>> counts;
  for (const Point& point : a) ++counts[{point.birth, point.death}][0];
  for (const Point& point : b) ++counts[{point.birth, point.death}][1];
  std::array<std::vector<Point>, 2> sides;
  for (const auto& [place, count] : counts) {
    const int common = cancel ? std::min(count[0], count[1]) : 0;
    for (const int side : {0, 1}) {
      if (count[side] > common) {
        sides[side].push_back({place.first, place.second, count[side] - common});
      }
    }
  }
  return sides;
}

}  // namespace

double wasserstein(const std::vector<Point>& a, const std::vector<Point>& b, double order) {
  const auto [sources, sinks] = distinct_points(a, b, order == 1);
  double longest = 0;
  for (const Point& point : sources) longest = std::max(longest, point.to_diagonal());
  for (const Point& point : sinks) longest = std::max(longest, point.to_diagonal());

  // No match of the best plan is longer than the diagonal's detour, or than any plan's total. If
  // the total comes out far below that, the integers were too coarse, and it sets a finer scale.
  while (longest > 0) {
    const Costs costs{order, longest * std::pow(3, 1 / order)};
    const double distance = Transport(sources, sinks, costs).distance();
    if (costs(distance) > Costs::ceiling / 16) return distance;
    longest = distance;
  }
  return 0;
}

}  // namespace lowstar::diagrams
