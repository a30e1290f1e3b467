#include "algorithms/reducers/annotation/remainder.hpp"

#include <bit>
#include <new>
#include <numeric>
#include <utility>

#include "algorithms/base/bits.hpp"

namespace lowstar::annotation {
namespace {

/// Numbers the cells that occur in some lists, as columns or as rows, in their order.
class Numbering {
 public:
  Numbering(std::span<const ColumnList> lists, std::int64_t cells, Team& team)
      : occurs_(zeroed<std::uint64_t>(team, cells / 64 + 1)), before_(occurs_.size()) {
    for (const ColumnList& list : lists) {
      for (const int cell : list.cells) occurs_[cell / 64] |= bit_of(cell);
      for (const int row : list.rows) occurs_[row / 64] |= bit_of(row);
    }
    for (std::size_t word = 0; word < occurs_.size(); ++word) {
      before_[word] = static_cast<int>(cells_.size());
      for (std::uint64_t bits = occurs_[word]; bits != 0; bits &= bits - 1) {
        cells_.push_back(static_cast<int>(64 * word + std::countr_zero(bits)));
      }
    }
  }

  [[nodiscard]] int operator()(int cell) const {
    return before_[cell / 64] + count_bits(occurs_[cell / 64] & (bit_of(cell) - 1));
  }
  [[nodiscard]] const Buffer<int>& cells() const { return cells_; }

 private:
  static std::uint64_t bit_of(int cell) { return std::uint64_t{1} << (cell & 63); }

  Buffer<std::uint64_t> occurs_;
  Buffer<int> before_;  ///< by word: how many occur in earlier ones
  Buffer<int> cells_;
};

}  // namespace

Remainder make_remainder(std::span<const ColumnList> lists, std::int64_t cells, Field field,
                         Team& team) {
  const Numbering number_of(lists, cells, team);
  const std::int64_t size = std::ssize(number_of.cells());
  std::int64_t entries = 0;
  for (const ColumnList& list : lists) entries += std::ssize(list.rows);
  if (!fits_narrow(size, entries)) throw std::bad_alloc();
  MatrixArrays<int> matrix{zeroed<int>(team, size + 1), Buffer<int>(entries),
                           zeroed<Dimension>(team, size),
                           Buffer<Coefficient>(field.is_binary() ? 0 : entries), field};

  team.share(std::ssize(lists), [&](std::int64_t task, int /*worker*/) {
    const ColumnList& list = lists[task];
    for (int place = 0; place < list.size(); ++place) {
      const int j = number_of(list.cells[place]);
      matrix.dims[j] = 1;
      matrix.offsets[j + 1] = list.offsets[place + 1] - list.offsets[place];
    }
  });
  std::partial_sum(matrix.offsets.begin(), matrix.offsets.end(), matrix.offsets.begin());
  team.share(std::ssize(lists), [&](std::int64_t task, int /*worker*/) {
    const ColumnList& list = lists[task];
    for (int place = 0; place < list.size(); ++place) {
      int to = matrix.offsets[number_of(list.cells[place])];
      for (int from = list.offsets[place]; from < list.offsets[place + 1]; ++from, ++to) {
        matrix.rows[to] = number_of(list.rows[from]);
        if (!field.is_binary()) matrix.coefficients[to] = list.coefficients[from];
      }
    }
  });
  return {number_of.cells(), std::move(matrix)};
}

}  // namespace lowstar::annotation
