#include "algorithms/reducers/annotation/dimension_map.hpp"

#include <algorithm>
#include <atomic>

#include "algorithms/reducers/cpu/cell_scan.hpp"

namespace lowstar::annotation {
namespace {

constexpr std::int64_t groups_per_task = 256;

}  // namespace

DimensionMap::DimensionMap(Team& team, std::span<const Dimension> dims)
    : dims_(dims), ranges_((dims.size() + group_cells - 1) / group_cells) {
  team.share_blocks(groups(), groups_per_task, [&](auto begin, auto end, int /*worker*/) {
    for (auto group = begin; group < end; ++group) {
      Dimension lowest = max_cell_dimension;
      Dimension highest = 0;
      for (const Dimension dim : dims_in(group)) {
        lowest = std::min(lowest, dim);
        highest = std::max(highest, dim);
      }
      ranges_[group] = {lowest, highest};
    }
  });
  for (const Range range : ranges_) top_ = std::max<int>(top_, range.highest);
}

std::int64_t DimensionMap::count(int dim, Team& team) const {
  std::atomic<std::int64_t> total = 0;
  team.share_blocks(groups(), groups_per_task, [&](auto begin, auto end, int /*worker*/) {
    std::int64_t found = 0;
    for (auto group = begin; group < end; ++group) {
      const auto [lowest, highest] = ranges_[group];
      if (dim < lowest || dim > highest) continue;
      const auto dims = dims_in(group);
      found += lowest == highest ? std::ssize(dims) : count_cells_of_dimension(dims, dim);
    }
    total += found;
  });
  return total;
}

std::span<const Dimension> DimensionMap::dims_in(std::int64_t group) const {
  const auto rest = dims_.subspan(group * group_cells);
  return rest.first(std::min(std::ssize(rest), group_cells));
}

}  // namespace lowstar::annotation
