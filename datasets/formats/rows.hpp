#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "datasets/formats/input.hpp"
#include "datasets/formats/layout.hpp"

namespace lowstar::formats {

/// The numbers of a text file, row by row. Every text format is read through this, so all of them
/// take the same separators, comments, titles and decimal marks, and refuse NaN alike.
class RowReader {
 public:
  RowReader(Input& input, Shape shape);

  /// Appends the numbers of the next row, at least one, or returns false at the end.
  bool append_row(Buffer<double>& values);
  bool next_row(Buffer<double>& row) {
    row.clear();
    return append_row(row);
  }

  /// Of the last row.
  [[nodiscard]] std::int64_t line() const { return line_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }

  /// A value of the last row as an index or a count. Throws InputError unless it is one.
  [[nodiscard]] std::int64_t whole(double value, std::string_view what) const {
    if (!is_whole(value)) fail_not_whole(line_, value, what);
    return static_cast<std::int64_t>(value);
  }
  /// Throws InputError unless the row has `count` values, which `form` spells out.
  void require_length(const Buffer<double>& row, std::int64_t count, std::string_view form) const;

  static bool is_whole(double value) {
    return value >= 0 && value < 0x1p53 &&
           static_cast<double>(static_cast<std::int64_t>(value)) == value;
  }
  [[noreturn]] static void fail_not_whole(std::int64_t line, double value, std::string_view what);

 private:
  void read_sample();
  bool next_line(std::string_view& text);
  bool append_plain(std::string_view text, Buffer<double>& values);
  void append_tokens(std::string_view text, Buffer<double>& values);
  void check_decimal_mark(const Token& token, std::size_t column);
  void remark_on_layout();

  Input& input_;
  Shape shape_;
  std::vector<Buffer<char>> sample_texts_;  ///< padded as Input's lines are
  std::vector<NumberedLine> sample_;
  Layout layout_;
  std::size_t replayed_ = 0;  ///< lines of the sample
  std::int64_t line_ = 0;
  char decimal_mark_ = '\0';
  std::int64_t decimal_mark_line_ = 0;
  std::optional<std::string> comma_doubt_;  ///< while every comma could mark thousands
};

/// The line of each row, stored as the steps at which lines were skipped.
class LineMap {
 public:
  /// Call in row order.
  void add(std::int64_t row, std::int64_t line) {
    if (steps_.empty() || steps_.back().lead != line - row) steps_.push_back({row, line - row});
  }
  [[nodiscard]] bool empty() const { return steps_.empty(); }
  std::int64_t operator[](std::int64_t row) const;

 private:
  struct Step {
    std::int64_t first_row;
    std::int64_t lead;
  };
  std::vector<Step> steps_;
};

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Whether the start of a file holds bytes that no text has.
bool is_binary(std::string_view head);
bool is_utf16(std::string_view head);
/// Throws InputError, saying what to do, if the file starts as a common format that is not read.
void refuse_foreign_format(std::string_view head);

}  // namespace lowstar::formats
