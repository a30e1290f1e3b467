#include <algorithm>
#include <cmath>
#include <tuple>

#include "datasets/formats/readers.hpp"

namespace lowstar::formats {

namespace {

/// Tells a file's rounding from a real difference, and remembers the largest that it let pass.
class Rounding {
 public:
  /// `largest` keeps the absolute allowance from swallowing data on a tiny scale.
  explicit Rounding(double largest) : absolute_(std::min(1.5e-5, 1e-3 * largest)) {}

  bool explains(double a, double b) {
    if (a == b) return true;
    const double gap = std::abs(a - b);
    if (!(gap <= std::max(absolute_, 1e-4 * std::min(a, b)))) return false;
    worst_ = std::max(worst_, gap);
    return true;
  }

  void remark_on(Input& input) const {
    if (worst_ == 0) return;
    input.remark("asymmetric or off zero by rounding, up to ", worst_, ": used the lower triangle");
  }

 private:
  double absolute_;
  double worst_ = 0;
};

double largest_finite(const Buffer<double>& values, std::size_t first, std::size_t stride) {
  double largest = 0;
  for (std::size_t i = first; i < values.size(); i += stride) {
    if (std::isfinite(values[i])) largest = std::max(largest, values[i]);
  }
  return largest;
}

/// Never a negative zero.
double distance_at(const Table& table, std::int64_t index) {
  const double value = table.values[index];
  if (std::isnan(value)) throw InputError(table.place(index), ": NaN");
  if (value < 0)
    throw InputError(table.place(index), ": the distance ", shown(value), " is negative");
  return value + 0.0;
}

void check_diagonal(const Table& table, std::int64_t index, Rounding& rounding) {
  if (rounding.explains(table.values[index], 0)) return;
  throw InputError(table.place(index), ": diagonal entry is ", shown(table.values[index]),
                   ", not 0", table.values[index] == 1 ? "; are these similarities?" : "");
}

/// The lower half of a full matrix, as a spreadsheet often holds it.
bool is_lower_half(const Table& table) {
  for (std::int64_t i = 0; i < table.rows(); ++i) {
    if (std::ssize(table.row(i)) != i + 1 || table.row(i).back() != 0) return false;
  }
  return table.rows() > 2;
}

/// With its diagonal, a triangle for n points has the length of one for n + 1, and so would parse.
void refuse_diagonal(const Table& table, std::int64_t side, Triangle triangle) {
  const Buffer<double>& values = table.values;
  if (std::all_of(values.begin(), values.end(), [](double value) { return value == 0; })) return;
  const bool lower = triangle == Triangle::lower;
  for (std::int64_t i = 1, start = 0; i < side; start += lower ? i : side - i, ++i) {
    if (values[lower ? start + i - 1 : start] != 0) return;
  }
  throw InputError(table.row_name(0), " on: every row ", lower ? "ends in" : "starts with",
                   " 0: the diagonal seems to be included",
                   is_lower_half(table) ? "; use --as distance" : "");
}

void refuse_full_matrix(const Table& table) {
  const std::int64_t n = table.rows();
  if (n < 2 || !table.is_rectangular() || table.width() != n) return;
  for (std::int64_t i = 0; i < n; ++i) {
    if (table.row(i)[i] != 0) return;
  }
  throw InputError("it is a full ", n, " x ", n, " matrix, not a triangle; use --as distance");
}

void remark_on_other_triangle(Input& input, const Table& table, Triangle triangle) {
  const std::int64_t rows = table.rows();
  for (std::int64_t i = 0; i < rows; ++i) {
    if (std::ssize(table.row(i)) != (triangle == Triangle::upper ? i + 1 : rows - i)) return;
  }
  if (rows < 3) return;
  input.remark("but the lines have the shape of ",
               triangle == Triangle::upper ? "a lower" : "an upper", " triangle: check --as");
}

Vertex vertex_at(const Table& table, std::int64_t index) {
  const double value = table.values[index];
  if (!RowReader::is_whole(value) || value >= std::numeric_limits<Vertex>::max()) {
    throw InputError(table.place(index), ": vertex ", shown(value),
                     " is not a whole number from 0 to ", std::numeric_limits<Vertex>::max() - 1);
  }
  return static_cast<Vertex>(value);
}

/// Sorts the edges, one for each row, and keeps one for each pair: the lower triangle's, if any.
void merge_repeats(std::vector<Edge>& edges, const Table& table, Rounding& rounding) {
  const auto pair_of = [](const Edge& edge) { return std::int64_t{edge.u} << 32 | edge.v; };
  const auto out_of_order = [&](const Edge& a, const Edge& b) { return pair_of(a) >= pair_of(b); };
  if (std::adjacent_find(edges.begin(), edges.end(), out_of_order) == edges.end()) return;

  Buffer<std::pair<std::int64_t, std::int64_t>> order(edges.size());
  for (std::int64_t row = 0; row < table.rows(); ++row) order[row] = {pair_of(edges[row]), row};
  std::sort(order.begin(), order.end());
  std::vector<Edge> merged;
  for (auto next = order.begin(); next != order.end();) {
    const auto [pair, first] = *next;
    Edge& edge = merged.emplace_back(edges[first]);
    for (; next != order.end() && next->first == pair; ++next) {
      const double length = edges[next->second].length;
      if (!rounding.explains(edges[first].length, length)) {
        throw InputError("edge ", edge.u, "-", edge.v, " is ", shown(edges[first].length), " on ",
                         table.row_name(first), " and ", shown(length), " on ",
                         table.row_name(next->second));
      }
      if (table.row(next->second)[0] == edge.v) edge.length = length;
    }
  }
  edges = std::move(merged);
}

DenseDistances below_diagonal(Input& input, const Table& table) {
  input.remark("only the lower triangle and the diagonal are filled in");
  DenseDistances distances{table.rows(), {}};
  for (std::int64_t i = 0; i < table.rows(); ++i) {
    for (std::int64_t j = 0; j < i; ++j)
      distances.lower.push_back(distance_at(table, table.starts[i] + j));
  }
  return distances;
}

}  // namespace

std::optional<std::int64_t> triangle_side(std::int64_t count) {
  const std::int64_t side = std::llround(0.5 + std::sqrt(0.25 + 2.0 * static_cast<double>(count)));
  if (side * (side - 1) / 2 != count) return std::nullopt;
  return side;
}

DenseDistances full_distances(Input& input, const Table& table) {
  table.require_values(input, "distances");
  if (is_lower_half(table)) return below_diagonal(input, table);
  const std::int64_t n = table.width();
  const bool numbered = table.rows() == n + 1 && table.first_row_counts();
  if (numbered) input.remark("skipped the header on ", table.row_name(0));
  if (!numbered && table.rows() != n) {
    throw InputError(counted(table.rows(), "row"), " of ", counted(n, "value"),
                     ": a distance matrix is square", input.remarks());
  }
  const auto at = [&](std::int64_t i, std::int64_t j) { return (i + (numbered ? 1 : 0)) * n + j; };
  Rounding rounding(largest_finite(table.values, at(0, 0), 1));
  DenseDistances distances{n, {}};
  distances.lower.reserve(n * (n - 1) / 2);
  for (std::int64_t i = 0; i < n; ++i) {
    for (std::int64_t j = 0; j < i; ++j) {
      const double upper = distance_at(table, at(j, i));
      const double lower = distance_at(table, at(i, j));
      if (!rounding.explains(upper, lower)) {
        throw InputError("not symmetric: ", table.place(at(j, i), " "), " is ", shown(upper), ", ",
                         table.place(at(i, j), " "), " is ", shown(lower));
      }
      distances.lower.push_back(lower);
    }
    check_diagonal(table, at(i, i), rounding);
  }
  rounding.remark_on(input);
  return distances;
}

DenseDistances triangular_distances(Input& input, Table table, Triangle triangle) {
  table.require_values(input, "distances");
  refuse_full_matrix(table);
  const std::int64_t count = std::ssize(table.values);
  const auto side = triangle_side(count);
  if (!side) {
    throw InputError(counted(count, "value"), " is not n(n-1)/2 for any n: is it cut short after ",
                     table.row_name(table.rows() - 1), "?", input.remarks());
  }
  for (std::int64_t k = 0; k < count; ++k) table.values[k] = distance_at(table, k);
  refuse_diagonal(table, *side, triangle);
  remark_on_other_triangle(input, table, triangle);
  if (triangle == Triangle::lower) return {*side, {table.values.begin(), table.values.end()}};

  DenseDistances distances{*side, std::vector<double>(count)};
  auto next = table.values.begin();
  for (std::int64_t j = 0; j < *side; ++j) {
    for (std::int64_t i = j + 1; i < *side; ++i) distances.lower[i * (i - 1) / 2 + j] = *next++;
  }
  return distances;
}

Graph sparse_distances(Input& input, const Table& table, std::int64_t vertices) {
  if (vertices == 0) table.require_values(input, "distances");
  Rounding rounding(largest_finite(table.values, 2, 3));
  std::vector<Edge> edges;
  edges.reserve(table.rows());
  bool uses_zero = vertices > 0;
  std::int64_t last_row = none;
  for (std::int64_t row = 0; row < table.rows(); ++row) {
    if (table.row(row).size() != 3) {
      throw InputError(table.row_name(row), ": ", counted(std::ssize(table.row(row)), "value"),
                       ", expected 3 (i j distance)", input.remarks());
    }
    const auto [u, v] = std::minmax({vertex_at(table, 3 * row), vertex_at(table, 3 * row + 1)});
    if (v >= vertices) std::tie(vertices, last_row) = std::pair(v + 1, row);
    uses_zero = uses_zero || u == 0;
    if (u == v) check_diagonal(table, 3 * row + 2, rounding);
    edges.push_back({u, v, u == v ? HUGE_VAL : distance_at(table, 3 * row + 2)});
  }
  if (last_row != none) {
    require_few_unlisted(vertices, table.rows(),
                         concat(table.row_name(last_row), " has the index ", vertices - 1));
  }
  if (!uses_zero) input.remark("indices start at 0, so vertex 0 is isolated");
  merge_repeats(edges, table, rounding);
  std::erase_if(edges, [](const Edge& edge) { return std::isinf(edge.length); });
  rounding.remark_on(input);
  return {vertices, std::move(edges)};
}

}  // namespace lowstar::formats
