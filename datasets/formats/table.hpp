#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "datasets/formats/rows.hpp"

namespace lowstar::formats {

/// Rows of numbers, from text or from a binary array, that remember where they stood.
struct Table {
  Buffer<double> values;
  Buffer<std::int64_t> starts = {0};  ///< of each row in `values`
  LineMap lines = {};                 ///< empty unless from text
  Layout layout = {};

  /// Cuts `values` into rows of one length.
  static Table from_array(Buffer<double> values, std::int64_t width);

  [[nodiscard]] std::int64_t rows() const { return std::ssize(starts) - 1; }
  [[nodiscard]] std::span<const double> row(std::int64_t i) const {
    return {values.data() + starts[i], values.data() + starts[i + 1]};
  }
  [[nodiscard]] bool is_rectangular() const;
  /// The length of the rows. Throws InputError if they differ.
  [[nodiscard]] std::int64_t width() const;

  /// Whether the first line of text reads 0, 1, 2, ... or 1, 2, 3, ...
  [[nodiscard]] bool first_row_counts() const;
  /// The same of the first column, in a table too large for that to be chance.
  [[nodiscard]] bool first_column_counts() const;
  /// Warns of either, since only the user knows whether it is data.
  void remark_on_numbering(Input& input) const;

  /// "line 3" or, in a binary array, "row 2".
  [[nodiscard]] std::string row_name(std::int64_t i) const;
  /// "line 3, column 2", counting as the file does, for `values[index]`.
  [[nodiscard]] std::string place(std::int64_t index, std::string_view joint = ", ") const;

  /// Throws InputError("no <what> in the file") if there are none.
  void require_values(const Input& input, std::string_view what) const;
};

Table read_table(Input& input, Shape shape);

}  // namespace lowstar::formats
