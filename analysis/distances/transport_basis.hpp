#pragma once

#include <cstdint>
#include <vector>

namespace lowstar::diagrams {

struct Arc {
  int from;
  int to;
  std::int64_t cost;
};

struct Shipment {
  int from;
  int to;
  std::int64_t mass;
};

/// A basis of the network simplex method: a spanning tree of the arcs that carry mass. Node 0, its
/// root, gives or takes any amount. The masses of no set of other nodes may cancel, so that every
/// pivot moves some mass and none is ever undone.
class TransportBasis {
 public:
  /// Savings up to this are taken for the rounding of the costs.
  static constexpr std::int64_t tolerance = 128;

  /// `plan` is a spanning tree, and `costs` has the cost of a unit in each of its shipments.
  TransportBasis(const std::vector<Shipment>& plan, const std::vector<std::int64_t>& costs);

  [[nodiscard]] std::vector<Shipment> plan() const;
  [[nodiscard]] std::int64_t potential(int node) const { return potentials_[node]; }
  [[nodiscard]] std::int64_t reduced_cost(const Arc& arc) const {
    return arc.cost + potentials_[arc.from] - potentials_[arc.to];
  }

  /// Pivots until none of these arcs would lower the cost.
  void optimize(const std::vector<Arc>& arcs);

 private:
  struct Node {
    std::int64_t flow;  ///< to its parent, or from there if negative
    int parent;
    int size;  ///< of its subtree
    int last;  ///< of its subtree, in preorder
  };

  [[nodiscard]] int parent(int node) const { return nodes_[node].parent; }
  void pivot(const Arc& arc);
  void rehang(int top, int new_top, int new_parent, std::int64_t flow, int apex);
  void link(int before, int after) {
    next_[before] = after;
    previous_[after] = before;
  }

  std::vector<Node> nodes_;
  std::vector<int> next_;  ///< in preorder, and from the last node back to the root
  std::vector<int> previous_;
  std::vector<std::int64_t> potentials_;
};

}  // namespace lowstar::diagrams
