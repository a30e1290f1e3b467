#include "analysis/distances/transport_basis.hpp"

#include <cmath>
#include <limits>
#include <utility>

namespace lowstar::diagrams {

TransportBasis::TransportBasis(int sources, const std::vector<int>& masses,
                               const std::vector<std::int64_t>& diagonal_costs)
    : sources_(sources), next_(masses.size() + 1), previous_(masses.size() + 1) {
  const int root = static_cast<int>(masses.size());
  for (int node = 0; node < root; ++node) {
    nodes_.push_back({root, masses[node], 1, node});
    potentials_.push_back(node < sources ? -diagonal_costs[node] : diagonal_costs[node]);
    link(node, node + 1);
  }
  link(root, 0);
  nodes_.push_back({-1, 0, root + 1, previous_[root]});
  potentials_.push_back(0);
}

void TransportBasis::optimize(const std::vector<Arc>& arcs) {
  const auto block = static_cast<std::size_t>(std::sqrt(arcs.size())) + 1;
  std::size_t position = 0;
  for (std::size_t fruitless = 0; fruitless < arcs.size();) {
    const std::size_t end = std::min(position + block, arcs.size());
    fruitless += end - position;
    std::size_t best = 0;
    std::int64_t least = 0;
    for (; position < end; ++position) {
      if (const std::int64_t cost = reduced_cost(arcs[position]); cost < least) {
        least = cost;
        best = position;
      }
    }
    if (position == arcs.size()) position = 0;
    if (least < 0) {
      pivot(arcs[best]);
      fruitless = 0;
    }
  }
}

void TransportBasis::pivot(const Arc& arc) {
  // Mass goes round the cycle that the arc closes, until a tree arc against it runs empty. Of
  // several, the last one after the apex leaves, which rules out cycling (Cunningham's rule).
  struct Side {
    int node;
    int blocker = -1;
    int room = std::numeric_limits<int>::max();
  } down{arc.from}, up{arc.to};
  while (down.node != up.node) {
    if (nodes_[down.node].size < nodes_[up.node].size) {
      const Node& node = nodes_[down.node];
      if (down.node < sources_ && node.flow < down.room) down = {down.node, down.node, node.flow};
      down.node = node.parent;
    } else {
      const Node& node = nodes_[up.node];
      if (up.node >= sources_ && node.flow <= up.room) up = {up.node, up.node, node.flow};
      up.node = node.parent;
    }
  }
  const int apex = up.node;
  const int amount = std::min(down.room, up.room);
  if (amount > 0) {
    for (int node = arc.from; node != apex; node = parent(node)) {
      nodes_[node].flow += node < sources_ ? -amount : amount;
    }
    for (int node = arc.to; node != apex; node = parent(node)) {
      nodes_[node].flow += node < sources_ ? amount : -amount;
    }
  }

  const bool moves_head = up.room <= down.room;
  const int new_top = moves_head ? arc.to : arc.from;
  const std::int64_t shift = moves_head ? reduced_cost(arc) : -reduced_cost(arc);
  rehang(moves_head ? up.blocker : down.blocker, new_top, moves_head ? arc.from : arc.to, amount,
         apex);
  // From both ends at once, since following one chain leaves the processor waiting.
  int front = new_top;
  int back = nodes_[new_top].last;
  for (int left = nodes_[new_top].size; left > 1; left -= 2) {
    potentials_[std::exchange(front, next_[front])] += shift;
    potentials_[std::exchange(back, previous_[back])] += shift;
  }
  if (nodes_[new_top].size % 2 == 1) potentials_[front] += shift;
}

/// Cuts off the subtree of `top`, turns it so that `new_top` is its root, and hangs it under
/// `new_parent`. Subtree sizes change only below `apex`.
void TransportBasis::rehang(int top, int new_top, int new_parent, int flow, int apex) {
  const Node cut = nodes_[top];
  const int before = previous_[top];
  link(before, next_[cut.last]);
  for (int node = cut.parent; node != apex; node = parent(node)) nodes_[node].size -= cut.size;
  for (int node = cut.parent; node >= 0 && nodes_[node].last == cut.last; node = parent(node)) {
    nodes_[node].last = before;
  }

  // Each node on the way up brings what comes before and after the part that is already placed.
  Node below = nodes_[new_top];
  int tail = below.last;
  int before_placed = previous_[new_top];
  int after_placed = next_[below.last];
  nodes_[new_top] = {new_parent, flow, cut.size, -1};
  for (int child = new_top; child != top;) {
    const int node = below.parent;
    const Node old = nodes_[node];
    const int before_node = previous_[node];
    link(tail, node);
    tail = before_placed;
    if (old.last != below.last) {
      link(tail, std::exchange(after_placed, next_[old.last]));
      tail = old.last;
    }
    before_placed = before_node;
    nodes_[node] = {child, below.flow, cut.size - below.size, -1};
    below = old;
    child = node;
  }
  for (int node = top; node != new_parent; node = parent(node)) nodes_[node].last = tail;

  link(tail, next_[new_parent]);
  link(new_parent, new_top);
  for (int node = new_parent; node != apex; node = parent(node)) nodes_[node].size += cut.size;
  for (int node = new_parent; node >= 0 && nodes_[node].last == new_parent; node = parent(node)) {
    nodes_[node].last = tail;
  }
}

}  // namespace lowstar::diagrams
