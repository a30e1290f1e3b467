#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "datasets/formats/tokens.hpp"

namespace lowstar::formats {

/// What a text format makes of its line breaks.
enum class Shape {
  table,     ///< rows of one length, perhaps beside columns of labels
  records,   ///< rows of any length
  sequence,  ///< nothing
};

struct NumberedLine {
  std::int64_t number;
  std::string_view text;
};

/// Where the numbers are in a text file.
struct Layout {
  enum class Column { numbers, labels, empty };

  Dialect dialect = {};
  std::size_t preamble = 0;                  ///< lines of titles and headers
  std::vector<Column> columns = {};          ///< those past the end hold numbers
  std::optional<std::size_t> x_column = {};  ///< one called x shows that the rows are points
  std::optional<double> declared_rows = {};  ///< by the first line of a molecule's XYZ file

  [[nodiscard]] Column column(std::size_t index) const {
    return index < columns.size() ? columns[index] : Column::numbers;
  }
};

/// Judges from a file's first lines, less blank ones and comments. A line that may be damaged data
/// is never taken for a title, nor such a column for labels: reading them then names the cell.
Layout find_layout(const std::vector<NumberedLine>& sample, Shape shape);

}  // namespace lowstar::formats
