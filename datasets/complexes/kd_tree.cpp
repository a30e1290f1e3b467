#include <algorithm>
#include <nanoflann.hpp>

#include "datasets/complexes/neighbours.hpp"

namespace lowstar {
namespace {

/// A cloud as nanoflann reads it.
struct TreePoints {
  const PointCloud& cloud;

  [[nodiscard]] std::size_t kdtree_get_point_count() const { return cloud.count; }
  [[nodiscard]] double kdtree_get_pt(std::size_t point, std::size_t axis) const {
    return cloud.coordinates[point * cloud.dimension + axis];
  }
  template <class Box>
  bool kdtree_get_bbox(Box& /*box*/) const {
    return false;
  }
};

/// A nanoflann result set: the later points within a ball.
struct LaterInBall {
  using DistanceType = double;

  Vertex centre;
  double squared_radius;
  std::vector<Vertex>& found;

  bool addPoint(double /*squared_distance*/, std::size_t point) {
    if (static_cast<Vertex>(point) > centre) found.push_back(static_cast<Vertex>(point));
    return true;
  }
  [[nodiscard]] double worstDist() const { return squared_radius; }
  [[nodiscard]] static bool full() { return true; }
  static void sort() {}
};

using KdTree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, TreePoints>,
                                                   TreePoints>;

}  // namespace

// The tree only proposes, from a slightly larger Euclidean ball, which also holds the Manhattan
// one. `point_distance` decides, so its rounding plays no part.
Graph kd_tree_graph(const PointCloud& cloud, Metric metric, double threshold,
                    const Budget& budget) {
  const TreePoints points{cloud};
  const KdTree tree(static_cast<int>(cloud.dimension), points,
                    nanoflann::KDTreeSingleIndexAdaptorParams(16));
  const double squared_radius = threshold * threshold * (1 + 1e-6) + 1e-300;
  return collect_graph(cloud.count, budget, [&](Vertex begin, Vertex end, std::vector<Edge>& out) {
    std::vector<Vertex> found;
    for (Vertex u = begin; u < end; ++u) {
      found.clear();
      LaterInBall ball{u, squared_radius, found};
      tree.findNeighbors(ball, cloud.point(u).data(), {});
      std::sort(found.begin(), found.end());
      for (const Vertex v : found) {
        const double length = point_distance(metric, cloud.point(u), cloud.point(v));
        if (length <= threshold) out.push_back({u, v, length});
      }
    }
  });
}

}  // namespace lowstar
