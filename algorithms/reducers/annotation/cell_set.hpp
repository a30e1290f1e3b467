#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "algorithms/base/bits.hpp"
#include "algorithms/reducers/annotation/dimension_map.hpp"

namespace lowstar::annotation {

/// What a cell stands for when it turns up as a row. A dead one stands for a sum of earlier rows,
/// and its state says how its link leads to them.
enum State : std::uint8_t {
  gone = 0,       ///< nothing: it is negative, or not yet known to be positive, or its sum is empty
  alive = 1,      ///< itself: it is positive, and no column owns it yet
  in_column = 2,  ///< the other rows of the input column that it links to
  in_link = 3,    ///< the one row that it links to
  in_pool = 4,    ///< a sum in the sweep's pool
};

enum class Select { all, only_gone, all_but_gone };

/// Some cells of one dimension as they stood at one time, a bit for each, in batches for threads.
class CellSet {
 public:
  struct Batch {
    std::int64_t first_word;
    std::int64_t end_word;
    std::int64_t size;
  };

  CellSet(Team& team, const DimensionMap& map, const std::uint8_t* states, int dim, Select select,
          std::int64_t first = 0);

  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] const Buffer<std::uint64_t>& words() const { return words_; }
  /// Ascending, and all but the last of at least `least` cells.
  [[nodiscard]] std::vector<Batch> batches(std::int64_t least) const;
  [[nodiscard]] Batch whole() const { return {0, std::ssize(words_), size_}; }

  /// Ascending.
  template <class Index>
  void list(const Batch& batch, Buffer<Index>& cells) const {
    // Writing eight at a time, of which the last may be overwritten, spares most branches.
    cells.resize(batch.size + 8);
    Index* next = cells.data();
    const std::uint64_t* words = words_.data();
    for (std::int64_t word = batch.first_word, end = batch.end_word; word < end; ++word) {
      const auto base = static_cast<Index>(64 * word);
      std::uint64_t bits = words[word];
      if (~bits == 0) {
        for (int k = 0; k < 64; ++k) *next++ = base + k;
      } else if (bits != 0) {
        // `base + 64` may be more than an Index holds.
        for (int shift = 0; shift < 64; shift += 8, bits >>= 8) {
          const Index first = base + shift;
          const std::array<int, 8> places = set_bits[bits & 255];
          for (int k = 0; k < 8; ++k) next[k] = first + places[k];
          next += set_bit_counts[bits & 255];
        }
      }
    }
    cells.resize(batch.size);
  }

 private:
  static constexpr std::int64_t group_words = DimensionMap::group_cells / 64;

  Buffer<std::uint64_t> words_;
  Buffer<int> group_sizes_;
  std::int64_t size_ = 0;
};

}  // namespace lowstar::annotation
