#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>

#include "algorithms/reducers/annotation/column_list.hpp"
#include "algorithms/reducers/annotation/notes.hpp"

namespace lowstar::annotation {

/// The columns that a thread takes at a time. With more, threads stray further from the order.
inline constexpr std::int64_t mesh_batch_size = 2048;

/// Some columns, read where they lie. A mesh's rows are spread all over memory, so a pass fetches
/// the entries and notes of later columns while it works on one.
template <class Index>
class ColumnBatch {
 public:
  struct NoPeek {
    void operator()(std::span<const Index> /*rows*/) const {}
  };

  Buffer<int> cells;

  /// Finds the entries of `cells`.
  void locate(const MatrixView<Index>& input) {
    rows_ = input.rows.data();
    coefficients_ = input.coefficients.data();
    read_ranges([offsets = input.offsets.data(), columns = cells.data()](std::size_t k) {
      return offsets + columns[k];
    });
  }

  void assign(const ColumnList& list) {
    cells = list.cells;
    rows_ = list.rows.data();
    coefficients_ = list.coefficients.data();
    read_ranges([offsets = list.offsets.data()](std::size_t k) { return offsets + k; });
  }

  /// Calls `body(cell, rows, coefficients)` for each column in turn; without signs the last is
  /// null. If all columns have one of the given widths, `rows` is a span of that fixed extent.
  /// `peek(rows)` sees a column a little earlier, to fetch what its notes lead to.
  template <bool has_signs, std::size_t... widths, class Body, class Peek = NoPeek>
  void for_each(const Note* notes, const Body& body, const Peek& peek = {}) const {
    if (cells.empty()) return;
    const bool is_done =
        ((width_ == widths && (stream<has_signs, widths>(notes, body, peek), true)) || ...);
    if (!is_done) stream<has_signs, std::dynamic_extent>(notes, body, peek);
  }

 private:
  static constexpr std::size_t ahead = 20;

  struct Range {
    Index begin;
    Index end;
  };

  template <class OffsetOf>
  void read_ranges(const OffsetOf& offset_of) {
    const std::size_t count = cells.size();
    if (count == 0) return;
    ranges_.resize(count + 2 * ahead);
    Range* ranges = ranges_.data();
    const Index width = offset_of(0)[1] - offset_of(0)[0];
    Index differences = 0;
    for (std::size_t k = 0; k < count; ++k) {
      const Index* offset = offset_of(k);
      differences |= (offset[1] - offset[0]) ^ width;
      std::memcpy(ranges + k, offset, sizeof(Range));
    }
    std::fill_n(ranges + count, 2 * ahead, ranges[count - 1]);
    width_ = differences == 0 ? width : 0;
  }

  template <bool has_signs, std::size_t width, class Body, class Peek>
  [[gnu::noinline]] void stream(const Note* notes, Body body, Peek peek) const {
    const Index* rows = rows_;
    const Coefficient* coefficients = coefficients_;
    const auto rows_in = [rows](const Range& range) {
      const std::size_t size = width == std::dynamic_extent ? range.end - range.begin : width;
      return std::span<const Index, width>(rows + range.begin, size);
    };
    const Range* range = ranges_.data();
    for (std::size_t k = 0; k < 2 * ahead; ++k) __builtin_prefetch(rows + range[k].begin);
    for (std::size_t k = 0; k < ahead; ++k) {
      for (const Index row : rows_in(range[k])) __builtin_prefetch(notes + row);
    }
    for (const int cell : std::span(cells)) {
      __builtin_prefetch(rows + range[2 * ahead].begin);
      if constexpr (has_signs) __builtin_prefetch(coefficients + range[2 * ahead].begin);
      for (const Index row : rows_in(range[ahead])) __builtin_prefetch(notes + row);
      peek(rows_in(range[ahead / 4]));
      body(cell, rows_in(*range), has_signs ? coefficients + range->begin : nullptr);
      ++range;
    }
  }

  const Index* rows_ = nullptr;
  const Coefficient* coefficients_ = nullptr;
  Buffer<Range> ranges_;   ///< the last is repeated, for looking ahead
  std::size_t width_ = 0;  ///< of every column, or 0
};

}  // namespace lowstar::annotation
