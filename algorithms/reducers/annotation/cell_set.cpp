#include "algorithms/reducers/annotation/cell_set.hpp"

#include <algorithm>
#include <numeric>

#include "algorithms/reducers/cpu/cell_scan.hpp"

namespace lowstar::annotation {

CellSet::CellSet(Team& team, const DimensionMap& map, const std::uint8_t* states, int dim,
                 Select select, std::int64_t first)
    : words_((map.dims().size() + 63) / 64), group_sizes_(map.groups()) {
  const auto word_at = [=, dims = map.dims()](std::int64_t base, bool all_match) -> std::uint64_t {
    if (base + 64 <= first) return 0;
    const std::int64_t rest = std::ssize(dims) - base;
    std::uint64_t bits = all_match && rest >= 64
                             ? ~std::uint64_t{0}
                             : equal_bytes(dims.data() + base, rest, static_cast<Dimension>(dim));
    if (base < first) bits &= ~std::uint64_t{0} << (first - base);
    if (select == Select::all) return bits;
    const std::uint64_t gone_bits = equal_bytes(states + base, rest, gone);
    return bits & (select == Select::only_gone ? gone_bits : ~gone_bits);
  };
  team.share_blocks(map.groups(), 256, [&](auto begin, auto end, int /*worker*/) {
    std::uint64_t* words = words_.data();
    for (std::int64_t group = begin; group < end; ++group) {
      const std::int64_t first_word = group * group_words;
      const std::int64_t end_word = std::min(first_word + group_words, std::ssize(words_));
      const auto [lowest, highest] = map[group];
      int size = 0;
      if (dim < lowest || dim > highest) {
        std::fill(words + first_word, words + end_word, 0);
      } else {
        for (std::int64_t word = first_word; word < end_word; ++word) {
          words[word] = word_at(64 * word, lowest == highest);
          size += count_bits(words[word]);
        }
      }
      group_sizes_[group] = size;
    }
  });
  size_ = std::accumulate(group_sizes_.begin(), group_sizes_.end(), std::int64_t{0});
}

std::vector<CellSet::Batch> CellSet::batches(std::int64_t least) const {
  std::vector<Batch> all;
  for (std::int64_t group = 0; group < std::ssize(group_sizes_); ++group) {
    if (group_sizes_[group] == 0) continue;
    if (all.empty() || all.back().size >= least) all.push_back({group * group_words, 0, 0});
    all.back().end_word = std::min((group + 1) * group_words, std::ssize(words_));
    all.back().size += group_sizes_[group];
  }
  return all;
}

}  // namespace lowstar::annotation
