#include "datasets/formats/table.hpp"

#include <algorithm>

namespace lowstar::formats {

namespace {

std::int64_t first_row_unlike(const Table& table, std::size_t length) {
  std::int64_t i = 0;
  while (i < table.rows() && table.row(i).size() == length) ++i;
  return i;
}

bool counts_up(const Buffer<double>& values, std::int64_t count, std::int64_t stride) {
  for (std::int64_t k = 1; k < count; ++k) {
    if (values[k * stride] != values[0] + static_cast<double>(k)) return false;
  }
  return values[0] == 0 || values[0] == 1;
}

}  // namespace

Table Table::from_array(Buffer<double> values, std::int64_t width) {
  Table table{std::move(values)};
  while (table.starts.back() < std::ssize(table.values)) {
    table.starts.push_back(table.starts.back() + width);
  }
  return table;
}

bool Table::is_rectangular() const {
  return rows() == 0 || first_row_unlike(*this, row(0).size()) == rows();
}

std::int64_t Table::width() const {
  if (rows() == 0) return 0;
  // The first row may be the odd one.
  const bool outvoted = rows() > 2 && row(1).size() == row(2).size();
  const std::size_t length = row(outvoted ? 1 : 0).size();
  if (const std::int64_t odd = first_row_unlike(*this, length); odd < rows()) {
    throw InputError(row_name(odd), ": ", counted(std::ssize(row(odd)), "value"), ", expected ",
                     length);
  }
  return static_cast<std::int64_t>(length);
}

bool Table::first_row_counts() const { return !lines.empty() && counts_up(values, width(), 1); }

bool Table::first_column_counts() const {
  const bool is_plain = layout.column(0) == Layout::Column::numbers && layout.x_column != 0;
  return !lines.empty() && is_plain && rows() >= 5 && width() >= 3 &&
         counts_up(values, rows(), width());
}

void Table::remark_on_numbering(Input& input) const {
  if (lines.empty() || row(0).size() < 3) return;
  if (layout.preamble == 0 && values[0] == 0 && first_row_counts()) {
    input.remark(row_name(0),
                 " counts 0, 1, 2, ... but is read as data: if it is a header, put # before it");
  }
  if (first_column_counts()) {
    input.remark("column 1 counts the rows but is read as data: to skip it, call it id");
  }
}

std::string Table::row_name(std::int64_t i) const {
  return lines.empty() ? concat("row ", i) : concat("line ", lines[i]);
}

std::string Table::place(std::int64_t index, std::string_view joint) const {
  const std::int64_t i = std::upper_bound(starts.begin(), starts.end(), index) - starts.begin() - 1;
  std::int64_t column = index - starts[i];
  for (std::int64_t k = 0; k <= column && k < std::ssize(layout.columns); ++k) {
    if (layout.columns[k] != Layout::Column::numbers) ++column;
  }
  return concat(row_name(i), joint, "column ", lines.empty() ? column : column + 1);
}

void Table::require_values(const Input& input, std::string_view what) const {
  if (values.empty()) throw InputError("no ", std::string(what), " in the file", input.remarks());
}

Table read_table(Input& input, Shape shape) {
  RowReader reader(input, shape);
  Table table{.values = {}, .layout = reader.layout()};
  while (reader.append_row(table.values)) {
    table.lines.add(table.rows(), reader.line());
    input.make_room(table.starts, 1);
    table.starts.push_back(std::ssize(table.values));
  }
  const auto declared = table.layout.declared_rows;
  if (declared && *declared != static_cast<double>(table.rows())) {
    throw InputError("the first line announces ", shown(*declared), " rows, but there are ",
                     table.rows());
  }
  return table;
}

}  // namespace lowstar::formats
