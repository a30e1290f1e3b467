// Edge collapses (Boissonnat and Pritam 2020) in the backward order of Glisse and Pritam (2022).
// An edge is dominated while one common neighbour of its ends is adjacent to all the others. Until
// that ends, the edge changes no homology: so it is delayed, and dropped if it never ends.
//
// Going from the longest edge down, the edges not yet visited are all present at any time that
// matters. They need no times, and are kept as bit sets; only the few survivors carry times.

#include "datasets/complexes/collapse.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <optional>

#include "algorithms/core/interrupt.hpp"
#include "algorithms/core/parallel.hpp"
#include "datasets/complexes/ordering.hpp"
#include "datasets/complexes/vertex_set.hpp"

namespace lowstar {
namespace {

/// An edge's place in the order by length.
using Moment = std::int64_t;
constexpr Moment never = std::numeric_limits<Moment>::max();

struct Arrival {
  Vertex vertex;
  Moment moment;
};

class EdgeCollapser {
 public:
  explicit EdgeCollapser(const Graph& graph)
      : early_(neighbour_sets(graph)),
        late_(graph.vertices),
        moments_(graph.vertices, never),
        marked_(words_for(graph.vertices)) {}

  /// Takes the last edge not yet visited, and returns when it must enter, or `never`.
  Moment settle(Vertex u, Vertex v, Moment moment) {
    early_[u].erase(v);
    early_[v].erase(u);
    common_.assign_intersection(early_[u], early_[v]);
    // No survivor is there yet.
    std::optional<Vertex> apex =
        find_apex([&](Vertex w, auto use) { return early_[w].with_words(use); });
    if (apex) find_arrivals(u, v);
    while (apex) {
      moment = end_of_domination(*apex);
      if (moment == never) return never;
      admit_arrivals(moment);
      apex = find_apex([&](Vertex w, auto use) { return with_words_at(w, moment, use); });
    }
    late_[u].push_back({v, moment});
    late_[v].push_back({u, moment});
    return moment;
  }

 private:
  /// A member of `common_` that is adjacent to the others. Each failure names a vertex that any
  /// apex must be adjacent to, which rules out many more candidates.
  template <class Neighbours>
  std::optional<Vertex> find_apex(Neighbours neighbours) {
    if (common_.empty()) return std::nullopt;
    for (const VertexList* candidates = &common_; !candidates->empty(); candidates = &candidates_) {
      const Vertex apex = candidates->middle();
      const std::optional<Vertex> stranger =
          neighbours(apex, [&](auto words) { return common_.find_outside(words, apex); });
      if (!stranger) return apex;
      neighbours(*stranger, [&](auto words) {
        candidates_.assign_within(*candidates, words);
        return stranger;
      });
    }
    return std::nullopt;
  }

  /// Calls `use` with the words of the neighbours that `w` has at `moment`.
  template <class Use>
  std::optional<Vertex> with_words_at(Vertex w, Moment moment, Use use) {
    for (const Arrival& late : late_[w]) {
      marked_[word_of(late.vertex)] |= late.moment <= moment ? bit_of(late.vertex) : 0;
    }
    const std::optional<Vertex> result = early_[w].with_words(
        [&](auto words) { return use([&](WordIndex i) { return words(i) | marked_[i]; }); });
    for (const Arrival& late : late_[w]) marked_[word_of(late.vertex)] = 0;
    return result;
  }

  /// The vertices that become common neighbours of u and v later, and when.
  void find_arrivals(Vertex u, Vertex v) {
    arrivals_.clear();
    for (const Arrival& late : late_[v]) {
      moments_[late.vertex] = late.moment;
      if (early_[u].contains(late.vertex)) arrivals_.push_back(late);
    }
    for (const Arrival& late : late_[u]) {
      const Moment at_v = early_[v].contains(late.vertex) ? 0 : moments_[late.vertex];
      if (at_v != never) arrivals_.push_back({late.vertex, std::max(at_v, late.moment)});
    }
    for (const Arrival& late : late_[v]) moments_[late.vertex] = never;
  }

  /// When the first vertex arrives that is not adjacent to `apex` by then.
  Moment end_of_domination(Vertex apex) {
    if (arrivals_.empty()) return never;
    for (const Arrival& late : late_[apex]) moments_[late.vertex] = late.moment;
    Moment end = never;
    for (const auto& [w, moment] : arrivals_) {
      if (moment < std::min(end, moments_[w]) && !early_[apex].contains(w)) end = moment;
    }
    for (const Arrival& late : late_[apex]) moments_[late.vertex] = never;
    return end;
  }

  void admit_arrivals(Moment moment) {
    std::erase_if(arrivals_, [&](const Arrival& arrival) {
      if (arrival.moment <= moment) common_.add(arrival.vertex);
      return arrival.moment <= moment;
    });
  }

  std::vector<VertexSet> early_;            ///< neighbours by the edges not yet visited
  std::vector<std::vector<Arrival>> late_;  ///< neighbours by the survivors
  VertexList common_;
  VertexList candidates_;
  std::vector<Arrival> arrivals_;
  std::vector<Moment> moments_;  ///< scratch by vertex; all `never` between uses
  std::vector<Word> marked_;     ///< scratch; all zero between uses
};

Buffer<Edge> edges_by_length(const Graph& graph, int threads) {
  const std::int64_t count = std::ssize(graph.edges);
  Buffer<double> lengths(count);
  parallel_for(threads, count, [&](std::int64_t e) { lengths[e] = graph.edges[e].length; });
  Ranking<Moment> order = rank_values<Moment>(lengths, threads);
  replace_keys_by_positions<Moment>({order.ranks}, std::ssize(order.distinct), threads);
  Buffer<Edge> sorted(count);
  parallel_for(threads, count, [&](std::int64_t e) { sorted[order.ranks[e]] = graph.edges[e]; });
  return sorted;
}

Graph collapse_once(const Graph& graph, int threads) {
  const Buffer<Edge> edges = edges_by_length(graph, threads);
  EdgeCollapser collapser(graph);
  Graph kept{graph.vertices, {}};
  for (Moment e = std::ssize(edges) - 1; e >= 0; --e) {
    if (e % 1024 == 0) throw_if_interrupted();
    const Moment moment = collapser.settle(edges[e].u, edges[e].v, e);
    if (moment != never) kept.edges.push_back({edges[e].u, edges[e].v, edges[moment].length});
  }
  std::sort(kept.edges.begin(), kept.edges.end(),
            [](const Edge& a, const Edge& b) { return a.u != b.u ? a.u < b.u : a.v < b.v; });
  return kept;
}

}  // namespace

Graph collapse_edges(const Graph& graph, int threads) {
  std::size_t before = graph.edges.size();
  Graph kept = collapse_once(graph, threads);
  // One pass opens the way for another, which pays while they remove a good share.
  while (kept.edges.size() < before * 3 / 4) {
    before = kept.edges.size();
    kept = collapse_once(kept, threads);
  }
  return kept;
}

}  // namespace lowstar
