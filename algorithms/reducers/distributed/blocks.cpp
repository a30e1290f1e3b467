#include "algorithms/reducers/distributed/blocks.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <optional>

#include "algorithms/base/union_find.hpp"

namespace lowstar {
namespace {

/// The number of a cell without faces. Every block has one, and is named after its first.
using Seed = UnionFind::Node;

constexpr int stays_spread = -1;

/// A union-find over the seeds, of which every rank has the same copy.
class SeedForest {
 public:
  explicit SeedForest(Seed seeds) : forest_(seeds), trees_(seeds) {}

  [[nodiscard]] Seed trees() const { return trees_; }
  Seed root(Seed seed) { return forest_.root(seed); }
  void link(Seed a, Seed b) {
    if (unite(a, b)) unshared_.push_back({a, b});
  }
  void share_links(Team& team) {
    for (const Link& link : team.concatenate(std::exchange(unshared_, {}))) unite(link.a, link.b);
  }

 private:
  struct Link {
    Seed a;
    Seed b;
  };

  bool unite(Seed a, Seed b) {
    if (forest_.join(a, b) == 0) return false;
    --trees_;
    return true;
  }

  UnionFind forest_;
  Seed trees_;
  std::vector<Link> unshared_;
};

/// Gives the columns of one dimension the seed of their first face, and links all their faces'.
template <class Index>
void link_faces(Team& team, const ShareView<Index>& share, int dim, Buffer<Seed>& seeds,
                SeedForest& forest) {
  const Stripes& stripes = share.stripes;
  stripes.for_each_batch([&](std::int64_t begin, std::int64_t end) {
    const auto found = ask_about_faces(
        team, share, begin, end, [&](std::int64_t j) { return share.dim(j) == dim; },
        [&](std::int64_t face) { return seeds[stripes.local(face)]; });
    auto next = found.begin();
    for (std::int64_t j = begin; j < end; ++j) {
      if (share.dim(j) != dim || share.column(j).empty()) continue;
      const Seed first = seeds[stripes.local(j)] = *next;
      for (std::size_t k = 0; k < share.column(j).size(); ++k) forest.link(first, *next++);
    }
    forest.share_links(team);
  });
}

/// The block of each of this rank's columns; nothing if there is only one, or too many seeds.
template <class Index>
std::optional<Buffer<Seed>> find_blocks(Team& team, const ShareView<Index>& share) {
  const Stripes& stripes = share.stripes;
  std::int64_t own = 0;
  stripes.for_each_own([&](std::int64_t j, std::int64_t) { own += share.column(j).empty(); });
  const std::int64_t total = team.sum(own);
  const std::int64_t affordable = std::clamp<std::int64_t>(
      stripes.columns() / team.size() * 2, 1 << 22, std::numeric_limits<Seed>::max());
  if (total > affordable) return std::nullopt;

  Buffer<Seed> seeds(stripes.own_columns());
  auto next = static_cast<Seed>(team.sum_before(own));
  stripes.for_each_own(
      [&](std::int64_t j, std::int64_t k) { seeds[k] = share.column(j).empty() ? next++ : none; });
  SeedForest forest(static_cast<Seed>(total));
  const std::int64_t top = team.max(share.store.top_dimension());
  for (int dim = 1; dim <= top && forest.trees() > 1; ++dim) {
    link_faces(team, share, dim, seeds, forest);
  }
  if (forest.trees() <= 1) return std::nullopt;
  for (Seed& seed : seeds) seed = forest.root(seed);
  return seeds;
}

struct Block {
  std::int64_t seed;
  std::int64_t columns;
};

/// The blocks of more than one cell and at most `limit`, the largest first.
std::vector<Block> blocks_up_to(Team& team, const Buffer<Seed>& own, std::int64_t limit) {
  std::map<Seed, std::int64_t> sizes;
  Post post(team, [&](Post::Record part) { sizes[static_cast<Seed>(part[0])] += part[1]; });
  std::map<Seed, std::int64_t> parts;
  for (const Seed seed : own) ++parts[seed];
  for (const auto& [seed, columns] : parts) post.send(seed % team.size(), {seed, columns});
  post.close();

  std::vector<Block> blocks;
  for (const auto& [seed, columns] : sizes) {
    if (columns > 1 && columns <= limit) blocks.push_back({seed, columns});
  }
  blocks = team.concatenate(blocks);
  std::stable_sort(blocks.begin(), blocks.end(),
                   [](const Block& a, const Block& b) { return a.columns > b.columns; });
  return blocks;
}

/// Each block in turn goes to the rank that has least. Empty if moving them is not worth a copy.
std::map<Seed, int> assign_blocks(Team& team, const Buffer<Seed>& own, std::int64_t columns) {
  std::map<Seed, int> keepers;
  std::vector<std::int64_t> loads(team.size());
  for (const Block& block : blocks_up_to(team, own, columns * 3 / (2 * team.size()))) {
    const auto lightest = std::min_element(loads.begin(), loads.end());
    *lightest += block.columns;
    keepers[static_cast<Seed>(block.seed)] = static_cast<int>(lightest - loads.begin());
  }
  if (std::reduce(loads.begin(), loads.end()) < columns / 64) keepers.clear();
  return keepers;
}

/// `keepers` has a rank, or `stays_spread`, for each of this rank's columns.
template <class Index>
Placement move_blocks(Team& team, const ShareView<Index>& share, const Buffer<int>& keepers) {
  const Stripes& stripes = share.stripes;
  const auto for_each_column = [&](bool kept, const auto& visit) {
    std::vector<std::int64_t> record;
    stripes.for_each_own([&](std::int64_t j, std::int64_t k) {
      if ((keepers[k] != stays_spread) != kept) return;
      record.assign({j, share.dim(j)});
      record.insert(record.end(), share.column(j).begin(), share.column(j).end());
      visit(keepers[k], Post::Record(record));
    });
  };
  const auto send_blocks = [&](std::function<void(Post::Record)> receive) {
    Post post(team, std::move(receive));
    for_each_column(true, [&](int keeper, Post::Record record) { post.send(keeper, record); });
    post.close();
  };
  constexpr bool wide = sizeof(Index) == sizeof(std::int64_t);

  Placement placement{build_share(team, stripes.columns(), wide, [&](ColumnSink& sink) {
    for_each_column(false, [&](int /*keeper*/, Post::Record record) {
      sink.add(record[0], static_cast<int>(record[1]), record.subspan(2));
    });
  })};

  Buffer<std::int64_t>& columns = placement.block_columns;
  send_blocks([&](Post::Record record) { columns.push_back(record[0]); });
  std::sort(columns.begin(), columns.end());
  const auto renumbered = [&](std::int64_t j) -> std::int64_t {
    return std::lower_bound(columns.begin(), columns.end(), j) - columns.begin();
  };
  Team alone;
  std::vector<std::int64_t> rows;
  placement.blocks = build_share(alone, std::ssize(columns), wide, [&](ColumnSink& sink) {
                       send_blocks([&](Post::Record record) {
                         rows.resize(record.size() - 2);
                         std::transform(record.begin() + 2, record.end(), rows.begin(), renumbered);
                         sink.add(renumbered(record[0]), static_cast<int>(record[1]), rows);
                       });
                     }).store;
  return placement;
}

}  // namespace

bool is_likely_one_block(Team& team, const MatrixShare& share) {
  std::int64_t odd_cells = 0;
  share.visit([&](const auto& view) {
    view.stripes.for_each_batch([&](std::int64_t begin, std::int64_t end) {
      if (begin == end) return;
      const auto dims = view.store.dims.subspan(view.place(begin), end - begin);
      odd_cells += std::ranges::count_if(dims, [](Dimension dim) { return dim % 2 == 1; });
    });
  });
  return share.stripes.columns() - 2 * team.sum(odd_cells) == 1;
}

Placement keep_blocks_whole(Team& team, MatrixShare share) {
  if (team.size() == 1) return {std::move(share)};
  return share.visit([&](const auto& view) -> Placement {
    std::optional<Buffer<Seed>> labels = find_blocks(team, view);
    if (!labels) return {share};
    const std::map<Seed, int> keepers = assign_blocks(team, *labels, view.stripes.columns());
    if (keepers.empty()) return {share};
    for (Seed& label : *labels) {
      const auto found = keepers.find(label);
      label = found == keepers.end() ? stays_spread : found->second;
    }
    return move_blocks(team, view, *labels);
  });
}

Lows lows_at_home(Team& team, const Placement& placement, PlacedLows lows) {
  const Buffer<std::int64_t>& columns = placement.block_columns;
  if (!team.any(!columns.empty())) return std::move(lows.spread);
  const Stripes& stripes = placement.spread.stripes;
  return lows.spread.visit([&]<class Index>(Buffer<Index> own) -> Lows {
    Post post(team, [&](Post::Record record) {
      own[stripes.local(record[0])] = static_cast<Index>(record[1]);
    });
    for (std::int64_t k = 0; k < std::ssize(columns); ++k) {
      const std::int64_t low = lows.blocks[k];
      if (low != none) post.send(stripes.home(columns[k]), {columns[k], columns[low]});
    }
    post.close();
    return own;
  });
}

}  // namespace lowstar
