#include "analysis/distances/transport_basis.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace lowstar::diagrams {

TransportBasis::TransportBasis(const std::vector<Shipment>& plan,
                               const std::vector<std::int64_t>& costs)
    : nodes_(plan.size() + 1, {0, -1, 1, 0}),
      next_(nodes_.size()),
      previous_(nodes_.size()),
      potentials_(nodes_.size()) {
  std::vector<std::vector<std::size_t>> touching(nodes_.size());
  for (std::size_t i = 0; i < plan.size(); ++i) {
    touching[plan[i].from].push_back(i);
    touching[plan[i].to].push_back(i);
  }
  std::vector<int> preorder;
  for (std::vector<int> stack = {0}; !stack.empty();) {
    const int node = preorder.emplace_back(stack.back());
    stack.pop_back();
    for (const std::size_t i : touching[node]) {
      const bool leads_up = plan[i].to == node;
      const int child = leads_up ? plan[i].from : plan[i].to;
      if (child == parent(node)) continue;
      nodes_[child] = {leads_up ? plan[i].mass : -plan[i].mass, node, 1, 0};
      potentials_[child] = potentials_[node] + (leads_up ? -costs[i] : costs[i]);
      stack.push_back(child);
    }
  }
  for (std::size_t place = preorder.size(); place-- > 0;) {
    Node& node = nodes_[preorder[place]];
    node.last = preorder[place + node.size - 1];
    if (place > 0) nodes_[node.parent].size += node.size;
    link(preorder[place], preorder[(place + 1) % preorder.size()]);
  }
}

std::vector<Shipment> TransportBasis::plan() const {
  std::vector<Shipment> shipments;
  for (int node = 1; node < std::ssize(nodes_); ++node) {
    const std::int64_t flow = nodes_[node].flow;
    shipments.push_back(flow > 0 ? Shipment{node, parent(node), flow}
                                 : Shipment{parent(node), node, -flow});
  }
  return shipments;
}

void TransportBasis::optimize(const std::vector<Arc>& arcs) {
  constexpr std::size_t block = 32;  // the best arc of each enters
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
    if (least < -tolerance) {
      pivot(arcs[best]);
      fruitless = 0;
    }
  }
}

void TransportBasis::pivot(const Arc& arc) {
  // Mass goes round the cycle that the arc closes, until a tree arc against it runs empty.
  struct Side {
    int node;
    int blocker = -1;
    std::int64_t room = std::numeric_limits<std::int64_t>::max();
  } down{arc.from}, up{arc.to};
  while (down.node != up.node) {
    if (nodes_[down.node].size < nodes_[up.node].size) {
      const Node& node = nodes_[down.node];
      if (node.flow > 0 && node.flow < down.room) down = {down.node, down.node, node.flow};
      down.node = node.parent;
    } else {
      const Node& node = nodes_[up.node];
      if (node.flow < 0 && -node.flow < up.room) up = {up.node, up.node, -node.flow};
      up.node = node.parent;
    }
  }
  const int apex = up.node;
  const std::int64_t mass = std::min(down.room, up.room);
  for (int node = arc.from; node != apex; node = parent(node)) nodes_[node].flow -= mass;
  for (int node = arc.to; node != apex; node = parent(node)) nodes_[node].flow += mass;

  const bool moves_head = up.room < down.room;
  const int new_top = moves_head ? arc.to : arc.from;
  const std::int64_t shift = moves_head ? reduced_cost(arc) : -reduced_cost(arc);
  rehang(moves_head ? up.blocker : down.blocker, new_top, moves_head ? arc.from : arc.to,
         moves_head ? -mass : mass, apex);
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
void TransportBasis::rehang(int top, int new_top, int new_parent, std::int64_t flow, int apex) {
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
  nodes_[new_top] = {flow, new_parent, cut.size, -1};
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
    nodes_[node] = {-below.flow, child, cut.size - below.size, -1};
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
