// From either side of a saddle, one gradient path leads to an extremum or off the image. So the
// saddles are the edges of a graph on the extrema, and a union-find gives their pairs.

#include "algorithms/engines/cubical/extrema.hpp"

#include <atomic>
#include <utility>

#include "algorithms/base/bits.hpp"
#include "algorithms/base/parallel.hpp"
#include "algorithms/base/union_find.hpp"
#include "algorithms/engines/cubical/gradient_paths.hpp"
#include "algorithms/engines/cubical/keep_if.hpp"

namespace lowstar::images {
namespace {

/// The extrema by age, from 1.
using Node = UnionFind::Node;
/// Where the paths end that reach a masked pixel or the border. It is older than every extremum.
constexpr Node outside = 0;

/// Finds the node of the extremum at a site, in two bits for each site.
class NodeIndex {
 public:
  NodeIndex(Site sites, const CriticalCells& extrema, bool is_upward)
      : words_(sites / 32 + 1, Word{0, 0}), nodes_(extrema.count() + 1) {
    nodes_[0] = outside;
    for (Rank k = extrema.count(); k > 0; --k) {
      const auto site = static_cast<std::uint32_t>(extrema.list.sites[k - 1]);
      words_[site / 32].extrema |= 1U << site % 32;
      words_[site / 32].first = k;
      nodes_[k] = is_upward ? extrema.count() - extrema.ranks[k - 1] : extrema.ranks[k - 1] + 1;
    }
  }

  /// `outside` if there is no extremum.
  Node operator[](Site site) const {
    const Word word = words_[site >> 5];
    const std::uint32_t up_to_site = word.extrema << (31 - (site & 31));
    return nodes_[(word.first + count_bits(up_to_site) - 1) * (up_to_site >> 31)];
  }

 private:
  struct Word {
    std::uint32_t extrema;
    Rank first;
  };

  Buffer<Word> words_;
  Buffer<Node> nodes_;
};

/// Twice a saddle's rank, plus its side.
using PathId = std::int32_t;

/// The nodes at which the saddles' paths end.
class PathEnds {
 public:
  explicit PathEnds(Rank saddles) : ends_(std::int64_t{2} * saddles) {}

  /// `leader` is `none`, or a path that this one has merged into.
  void set(PathId path, Node end, PathId leader) { ends_[path] = leader == none ? end : ~leader; }

  Node operator[](PathId path) {
    Node end = ends_[path];
    if (end >= 0) return end;
    while (end < 0) end = ends_[~end];
    while (ends_[path] < 0) path = ~std::exchange(ends_[path], end);
    return end;
  }

 private:
  Buffer<Node> ends_;
};

constexpr int batch = 256;

/// Follows paths on any number of threads. A batch of them takes its steps together, so no step
/// waits for the last one's loads, and no branch depends on a path's length.
template <class Paths>
class PathFinder {
 public:
  PathFinder(const Gradient& gradient, const CriticalCells& extrema, int threads)
      : gradient_(gradient),
        paths_(gradient),
        nodes_(gradient.sites(), extrema, Paths::is_upward),
        signposts_(filled_buffer<PathId>(threads, gradient.sites() / spacing + 1, none)) {}

  /// For the unpaired ones of at most `batch` saddles, by their places in the list.
  void follow(const CriticalCells& saddles, Rank begin, Rank end, PathEnds& ends) {
    std::array<Rank, batch> open;
    const std::size_t count =
        2 * keep_if(
                end - begin, [&](Rank k) { return begin + k; },
                [&](Rank k) { return saddles.is_unpaired(saddles.ranks[k]); }, open.data());
    std::array<Path, 2 * batch> all;
    std::array<Path*, 2 * batch> moving;
    std::size_t left = 0;
    const auto keep_unless = [&](bool is_over, Path& path) {
      moving[left] = &path;
      left += is_over ? 0 : 1;
    };
    for (std::size_t i = 0; i < count; i += 2) {
      const Rank k = open[i / 2];
      const auto sides = paths_.sides(saddles.list.sites[k], saddles.list.cells[k]);
      all[i] = {sides[0], 2 * saddles.ranks[k], none};
      all[i + 1] = {sides[1], all[i].id + 1, none};
      keep_unless(paths_.has_arrived(sides[0]), all[i]);
      keep_unless(paths_.has_arrived(sides[1]), all[i + 1]);
    }
    for (int steps = 0; steps < short_path; ++steps) {
      for (Path* path : std::span(moving).first(std::exchange(left, 0))) {
        keep_unless(paths_.has_arrived(path->at = paths_.next(path->at)), *path);
      }
    }
    while (left > 0) {
      for (Path* path : std::span(moving).first(std::exchange(left, 0))) {
        path->leader = sign(*path);
        path->at = stride(path->at);
        keep_unless((path->leader != none) | paths_.has_arrived(path->at), *path);
      }
    }
    for (const Path& path : std::span(all).first(count)) {
      ends.set(path.id, nodes_[Paths::owner(path.at)], path.leader);
    }
  }

 private:
  static constexpr int short_path = 10;
  static constexpr int spacing = 8;
  static constexpr int longest_stride = 32;

  using Walker = typename Paths::Walker;
  struct Path {
    Walker at;
    PathId id;
    PathId leader;
  };

  /// One step or, along a row of equal stars as on a plateau, as far as a signpost.
  [[nodiscard]] Walker stride(Walker from) const {
    Walker to = paths_.next(from);
    const Walker step = to - from;
    const Pattern pattern = gradient_.pattern(Paths::owner(from));
    const auto is_alike = [&](Walker at) { return gradient_.pattern(Paths::owner(at)) == pattern; };
    if (std::abs(step) != Paths::next_site || !is_alike(to)) return to;
    int room = (step > 0 ? -paths_.place(to) : paths_.place(to)) & (longest_stride - 1);
    for (; room > 0 && is_alike(to + step); --room) to += step;
    return to;
  }

  /// One place in `spacing`, at random, names the first long path that passed it. Later ones stop
  /// there, so the time is linear however many merge. Returns that path, or `none`.
  PathId sign(const Path& path) {
    const auto place = static_cast<std::uint32_t>(paths_.place(path.at));
    const std::atomic_ref post(signposts_[place / spacing]);
    const std::uint32_t chosen =
        (place / spacing * 0x9e3779b1U >> 29) * (place % longest_stride >= spacing);
    const PathId elsewhere = place % spacing == chosen ? 0 : none;
    const PathId seen = post.load(std::memory_order_relaxed);
    const PathId signs = ~elsewhere & seen >> 31;  // all ones or zero
    post.store((path.id & signs) | (seen & ~signs), std::memory_order_relaxed);
    return seen | elsewhere;
  }

  const Gradient& gradient_;
  Paths paths_;
  NodeIndex nodes_;
  Buffer<PathId> signposts_;
};

template <class Paths>
PathEnds follow_paths(const Gradient& gradient, MorseComplex& complex, int saddle_dim,
                      int extremum_dim, int threads) {
  PathFinder<Paths> finder(gradient, complex[extremum_dim], threads);
  complex.forget_places(extremum_dim);
  const CriticalCells& saddles = complex[saddle_dim];
  PathEnds ends(saddles.count());
  parallel_blocks(threads, saddles.count(), 8 * batch, [&](Rank begin, Rank end, int /*worker*/) {
    for (; begin < end; begin += batch) {
      finder.follow(saddles, begin, std::min(end, begin + batch), ends);
    }
  });
  return ends;
}

template <class Paths>
void pair_extrema(const Gradient& gradient, MorseComplex& complex, int threads) {
  constexpr bool is_upward = Paths::is_upward;
  const int saddle_dim = is_upward ? gradient.axes() - 1 : 1;
  const int extremum_dim = is_upward ? gradient.axes() : 0;
  const CriticalCells& saddles = complex[saddle_dim];
  const Rank extrema = complex[extremum_dim].count();
  if (extrema == 0) return;
  PathEnds ends = follow_paths<Paths>(gradient, complex, saddle_dim, extremum_dim, threads);

  UnionFind forest(extrema + 1);
  parallel_blocks(1, saddles.count(), batch, [&](Rank begin, Rank end, int /*worker*/) {
    std::array<Rank, batch> open;
    const std::size_t count = keep_if(
        end - begin,
        [&](Rank k) { return is_upward ? saddles.count() - 1 - begin - k : begin + k; },
        [&](Rank rank) { return saddles.is_unpaired(rank); }, open.data());
    std::array<Node, 2 * batch> nodes;
    for (std::size_t i = 0; i < count; ++i) {
      forest.prefetch(nodes[2 * i] = ends[2 * open[i]]);
      forest.prefetch(nodes[2 * i + 1] = ends[2 * open[i] + 1]);
    }
    std::size_t found = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Node younger = forest.join(nodes[2 * i], nodes[2 * i + 1]);
      open[found] = open[i];
      nodes[found] = younger;
      found += younger != outside ? 1 : 0;
    }
    for (std::size_t i = 0; i < found; ++i) {
      if (is_upward) complex.pair(saddle_dim, open[i], extrema - nodes[i]);
      if (!is_upward) complex.pair(0, nodes[i] - 1, open[i]);
    }
  });
}

}  // namespace

void pair_minima(const Gradient& gradient, MorseComplex& complex, int threads) {
  pair_extrema<Descent>(gradient, complex, threads);
}

void pair_maxima(const Gradient& gradient, MorseComplex& complex, int threads) {
  pair_extrema<Ascent>(gradient, complex, threads);
}

}  // namespace lowstar::images
