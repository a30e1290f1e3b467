#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/matrix/matrix.hpp"
#include "algorithms/reducers/annotation/term.hpp"

namespace lowstar::annotation {

/// Some columns of one dimension, in any order. Each ends with its low, which it holds once. Its
/// other rows are in no order, and may repeat.
struct ColumnList {
  Buffer<int> cells;
  Buffer<int> offsets = Buffer<int>(1, 0);
  Buffer<int> rows;
  Buffer<Coefficient> coefficients;  ///< empty mod 2

  [[nodiscard]] std::int64_t size() const { return std::ssize(cells); }
  [[nodiscard]] int low(int place) const { return rows[offsets[place + 1] - 1]; }
};

/// Consecutive lists, so that all groups but the last have at least `least` columns.
std::vector<std::span<const ColumnList>> group_lists(std::span<const ColumnList> lists,
                                                     std::int64_t least);

/// Writes a ColumnList, one column after another.
class ColumnWriter {
 public:
  explicit ColumnWriter(Field field) : field_(field) {}

  /// For so many more calls of `put`.
  void make_room(std::size_t entries) {
    if (end_ + entries > list_.rows.size()) grow(entries);
  }

  /// Adds an entry to the open column, unless `row` is none.
  template <bool has_signs>
  void put(int row, Coefficient coefficient) {
    list_.rows[end_] = row;
    if constexpr (has_signs) list_.coefficients[end_] = coefficient;
    end_ += row != none;
  }

  /// Ends the open column and returns its low. If that is none, the column is not kept.
  int close(int cell);

  /// The columns since the last call.
  ColumnList take();

 private:
  void grow(std::size_t entries);
  bool gather_low(int low);
  void gather_all();
  [[nodiscard]] Term term_at(std::size_t place) const;
  void append(Term term);

  Field field_;
  ColumnList list_;  ///< its entries from `end_` on are spare
  std::size_t end_ = 0;
};

}  // namespace lowstar::annotation
