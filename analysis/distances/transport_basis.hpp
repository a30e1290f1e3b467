#pragma once

#include <cstdint>
#include <vector>

namespace lowstar::diagrams {

/// A basis of the network simplex method: a spanning tree of the arcs that may carry mass from
/// sources to sinks. Nodes are the sources, then the sinks, then the diagonal, which is the root
/// and gives or takes any amount.
class TransportBasis {
 public:
  struct Arc {
    int from;
    int to;
    std::int64_t cost;
  };

  /// Starts with all mass going to and from the diagonal, at the given cost a unit.
  TransportBasis(int sources, const std::vector<int>& masses,
                 const std::vector<std::int64_t>& diagonal_costs);

  [[nodiscard]] int diagonal() const { return static_cast<int>(nodes_.size()) - 1; }
  [[nodiscard]] int parent(int node) const { return nodes_[node].parent; }
  /// The mass that moves between a node and its parent.
  [[nodiscard]] int flow(int node) const { return nodes_[node].flow; }
  [[nodiscard]] std::int64_t potential(int node) const { return potentials_[node]; }
  [[nodiscard]] std::int64_t reduced_cost(const Arc& arc) const {
    return arc.cost + potentials_[arc.from] - potentials_[arc.to];
  }

  /// Pivots until none of these arcs has a negative reduced cost.
  void optimize(const std::vector<Arc>& arcs);

 private:
  struct Node {
    int parent;
    int flow;
    int size;  ///< of its subtree
    int last;  ///< of its subtree, in preorder
  };

  void pivot(const Arc& arc);
  void rehang(int top, int new_top, int new_parent, int flow, int apex);
  void link(int before, int after) {
    next_[before] = after;
    previous_[after] = before;
  }

  int sources_;
  std::vector<Node> nodes_;
  std::vector<int> next_;  ///< in preorder, and from the last node back to the root
  std::vector<int> previous_;
  std::vector<std::int64_t> potentials_;
};

}  // namespace lowstar::diagrams
