// Matrices as lists of entries: coo and Matrix Market.

#include <algorithm>
#include <cmath>
#include <sstream>
#include <tuple>

#include "datasets/formats/matrix_builder.hpp"
#include "datasets/formats/readers.hpp"

namespace lowstar::formats {

namespace {

struct Entry {
  std::int64_t column;
  std::int64_t row;
  std::int64_t line : 47;
  std::int64_t coefficient : 17;  ///< zero if it vanishes in the field, yet it gives the dimension

  bool operator<(const Entry& other) const {
    return std::tuple(column, row, line) < std::tuple(other.column, other.row, other.line);
  }
};

using Entries = Buffer<Entry>;

void add_entry(Entries& entries, const Entry& entry, const Input& input) {
  if (entry.row >= entry.column) {
    throw InputError("column ", entry.column, " (line ", std::int64_t{entry.line}, "): face ",
                     entry.row, " does not come before it");
  }
  input.make_room(entries, 1);
  entries.push_back(entry);
}

Filtration assemble(Entries& entries, std::int64_t columns, const Input& input, Field field,
                    int threads) {
  if (!std::is_sorted(entries.begin(), entries.end())) std::sort(entries.begin(), entries.end());
  MatrixBuilder builder(input, field, [&](std::int64_t column) {
    const auto first = std::lower_bound(entries.begin(), entries.end(), Entry{column, 0, 0, 0});
    return first == entries.end() ? "" : concat("line ", std::int64_t{first->line});
  });
  builder.reserve(columns, std::ssize(entries));

  std::vector<std::int64_t> faces;
  std::vector<Coefficient> coefficients;
  auto next = entries.begin();
  for (std::int64_t j = 0; j < columns; ++j) {
    faces.clear();
    coefficients.clear();
    int dim = 0;
    for (const Entry* last = nullptr; next != entries.end() && next->column == j; last = &*next++) {
      if (last != nullptr && last->row == next->row) {
        throw InputError("column ", j, ": face ", next->row, " is repeated, on lines ",
                         std::int64_t{last->line}, " and ", std::int64_t{next->line});
      }
      dim = builder.dimension(next->row) + 1;
      if (next->coefficient == 0) continue;
      faces.push_back(next->row);
      if (!field.is_binary()) coefficients.push_back(static_cast<Coefficient>(next->coefficient));
    }
    builder.add_column(dim, faces, coefficients);
  }
  return {builder.finish(threads)};
}

/// Whether the entries have values.
bool read_mtx_banner(Input& input, Field field) {
  const std::string_view head = input.peek(256);
  std::istringstream words(lower_case(head.substr(0, head.find_first_of("\r\n"))));
  std::string banner, object, storage, type, symmetry;
  words >> banner >> object >> storage >> type >> symmetry;
  if (!banner.ends_with("%matrixmarket") || object != "matrix") {
    throw InputError("line 1: expected '%%MatrixMarket matrix coordinate pattern general'");
  }
  const bool known_type = type == "pattern" || type == "integer" || type == "real";
  if (storage != "coordinate" || !known_type || symmetry != "general") {
    throw InputError("line 1: a boundary matrix is 'coordinate', 'pattern' or 'integer', and ",
                     "'general', not ", excerpt(storage + " " + type + " " + symmetry));
  }
  if (type == "pattern" && !field.is_binary()) {
    throw InputError(
        "line 1: a pattern file has no coefficients, so it cannot carry the field mod ",
        field.prime(), "; an integer one can");
  }
  return type != "pattern";
}

}  // namespace

void require_few_unlisted(std::int64_t count, std::int64_t entries, std::string_view place) {
  constexpr std::int64_t most_unlisted = 10'000'000;
  if (count - 2 * entries <= most_unlisted) return;
  throw InputError(std::string(place), ": that makes ", count, " cells, of which more than ",
                   most_unlisted, " are in no entry; number them from 0 without gaps");
}

Filtration read_coo(Input& input, int threads) {
  RowReader reader(input, Shape::table);
  Entries entries;
  Entry last = {};
  bool uses_zero = false;
  for (Buffer<double> row; reader.next_row(row);) {
    reader.require_length(row, 2, "row column");
    const Entry entry = {reader.whole(row[1], "column"), reader.whole(row[0], "row"), reader.line(),
                         1};
    add_entry(entries, entry, input);
    if (entry.column > last.column) last = entry;
    uses_zero = uses_zero || entry.row == 0;
  }
  if (entries.empty()) throw InputError("no entries in the file", input.remarks());
  if (!uses_zero) input.remark("indices start at 0, so cell 0 is an isolated vertex");
  require_few_unlisted(last.column + 1, std::ssize(entries),
                       concat("line ", std::int64_t{last.line}, " has the index ", last.column));
  return assemble(entries, last.column + 1, input, {}, threads);
}

Filtration read_mtx(Input& input, Field field, int threads) {
  const bool has_values = read_mtx_banner(input, field);
  RowReader reader(input, Shape::records);
  Buffer<double> row;
  if (!reader.next_row(row)) throw InputError("no size line in the file");
  reader.require_length(row, 3, "rows columns entries");
  const std::int64_t size_line = reader.line();
  const std::int64_t columns = reader.whole(row[1], "the size");
  const std::int64_t announced = reader.whole(row[2], "the count");
  if (row[0] != row[1]) {
    throw InputError("line ", size_line, ": a boundary matrix is square, not ", shown(row[0]),
                     " x ", columns);
  }

  Entries entries;
  std::int64_t count = 0;
  for (; reader.next_row(row); ++count) {
    reader.require_length(row, has_values ? 3 : 2, has_values ? "row column value" : "row column");
    const std::int64_t i = reader.whole(row[0], "row");
    const std::int64_t j = reader.whole(row[1], "column");
    if (std::min(i, j) < 1 || std::max(i, j) > columns) {
      throw InputError("line ", reader.line(), ": entry ", i, " ", j, " is outside 1 to ", columns);
    }
    const double value = has_values ? row[2] : 1;
    if (!RowReader::is_whole(std::abs(value))) {
      throw InputError("line ", reader.line(), ": the coefficient ", shown(value),
                       " is not an integer");
    }
    if (value == 0) continue;
    const Coefficient coefficient = field.from_integer(static_cast<std::int64_t>(value));
    add_entry(entries, {j - 1, i - 1, reader.line(), coefficient}, input);
  }
  if (count != announced) {
    throw InputError("line ", size_line, " announces ", announced, " entries, but there are ",
                     count);
  }
  require_few_unlisted(columns, count, concat("line ", size_line, " has the size ", columns));
  return assemble(entries, columns, input, field, threads);
}

}  // namespace lowstar::formats
