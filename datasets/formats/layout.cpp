#include "datasets/formats/layout.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <tuple>

#include "datasets/formats/input.hpp"

namespace lowstar::formats {

namespace {

using TokenRow = std::vector<Token>;
using TokenRows = std::span<const TokenRow>;

TokenRow split_line(std::string_view line, Dialect dialect, std::size_t most) {
  TokenRow row;
  for_each_token(
      line, dialect, [&](const Token& token) { row.push_back(token); }, most);
  return row;
}

/// Enough of a line to judge its separators by.
TokenRow split_start(const NumberedLine& line, Dialect dialect) {
  return split_line(line.text.substr(0, 1024), dialect, 32);
}

/// A letter a cell: `w` for text, `e` for empty, `n` for what is or should have been a number.
std::string pattern_of(const TokenRow& row) {
  std::string pattern;
  for (const Token& token : row) {
    pattern += token.is_text() ? 'w' : token.kind == Token::Kind::empty ? 'e' : 'n';
  }
  return pattern;
}

std::int64_t count_letter(const std::string& pattern, char letter) {
  return std::count(pattern.begin(), pattern.end(), letter);
}

std::int64_t count_numbers(const TokenRow& row) {
  return std::count_if(row.begin(), row.end(), [](const Token& t) { return t.is_number(); });
}

/// Two numbers side by side are strong evidence for a separator, and one alone is weak.
int evidence(const TokenRow& row, Dialect dialect) {
  for (const Token& token : row) {
    const bool unsplit = !token.is_number() && !token.quoted &&
                         token.text.find_first_of(",;") != std::string_view::npos;
    if (unsplit && dialect.blanks_separate) return 0;
  }
  const auto both = [](const Token& a, const Token& b) { return a.is_number() && b.is_number(); };
  if (std::adjacent_find(row.begin(), row.end(), both) == row.end()) return count_numbers(row) > 0;
  const auto damaged = [](const Token& token) { return token.kind == Token::Kind::damaged; };
  return std::any_of(row.begin(), row.end(), damaged) ? 3 : 4;
}

/// Such as `Sample 7<tab>0.5`, where splitting at blanks as well would make a value of the 7.
bool is_labelled_row(const NumberedLine& line, Dialect dialect) {
  if (dialect.blanks_separate || line.text.find(dialect.delimiter) == std::string_view::npos) {
    return false;
  }
  const TokenRow row = split_start(line, dialect);
  const auto damaged = [](const Token& token) { return token.kind == Token::Kind::damaged; };
  return !row.empty() && !row.front().is_number() && std::none_of(row.begin(), row.end(), damaged);
}

/// Such as `1,5 2,5`, which a format that takes any separator would read as four numbers.
bool has_decimal_commas_between_blanks(const std::vector<NumberedLine>& sample) {
  bool found = false;
  for (const NumberedLine& line : sample) {
    const TokenRow row = split_start(line, {Dialect::no_delimiter, true});
    for (const Token& token : row) {
      if (token.is_number() ? token.decimal_mark == '.' : !token.is_text()) return false;
      found = found || (token.is_number() && token.decimal_mark == ',' && count_numbers(row) > 1);
    }
  }
  return found;
}

Dialect find_dialect(const std::vector<NumberedLine>& sample, Shape shape) {
  constexpr Dialect commas_or_blanks = {',', true};
  std::vector<Dialect> candidates = {{';', false}, {'\t', false}, {'|', false}, {',', false}};
  if (shape == Shape::sequence) candidates.push_back(commas_or_blanks);
  candidates.push_back({Dialect::no_delimiter, true});

  Dialect best = commas_or_blanks;  // for a sample of one number a line
  int best_score = 0;
  for (const Dialect dialect : candidates) {
    int score = 0;
    bool separates = false;
    for (const NumberedLine& line : sample) {
      const Dialect used = dialect.blanks_separate && is_labelled_row(line, best) ? best : dialect;
      const TokenRow row = split_start(line, used);
      const int weight = evidence(row, used);
      score += weight;
      separates = separates || (weight > 0 && row.size() > 1);
    }
    if (separates && score > best_score) std::tie(best, best_score) = std::pair(dialect, score);
  }
  const bool misleads = best.delimiter == ',' && has_decimal_commas_between_blanks(sample);
  return misleads ? candidates.back() : best;
}

/// The commonest pattern of the rows that hold a number; of equally common ones, the last.
std::string data_pattern(TokenRows rows) {
  std::map<std::string, int> seen;
  std::string commonest;
  for (const TokenRow& row : rows) {
    if (count_numbers(row) == 0) continue;
    const std::string pattern = pattern_of(row);
    if (++seen[pattern] >= seen[commonest]) commonest = pattern;
  }
  return commonest;
}

bool is_title(const TokenRow& row, const std::string& data) {
  const std::string pattern = pattern_of(row);
  const std::int64_t words = count_letter(pattern, 'w');
  const std::int64_t numbers = count_numbers(row);
  if (words == 0 || pattern == data) return row.empty();
  if (numbers == 0) return true;
  if (words >= count_letter(data, 'w') + 2 && words >= numbers) return true;
  const bool labelled = data.starts_with('w') && pattern.starts_with('w');
  return !labelled && numbers == 1 && row.size() != data.size() && count_letter(data, 'n') != 1;
}

std::size_t count_preamble(TokenRows rows, const std::string& data) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::string pattern = pattern_of(rows[i]);
    const bool only_numbers = count_numbers(rows[i]) > 0 && count_letter(pattern, 'w') == 0;
    if (only_numbers || (pattern == data && !data.empty())) break;
    // Whatever stands above a full header, such as `Version,2`, is no data.
    const bool full_header = pattern.size() == data.size() && count_letter(pattern, 'n') == 0;
    if (is_title(rows[i], data) && (count == i || full_header)) count = i + 1;
  }
  return count;
}

bool counts_from(std::span<const Token> tokens, int first) {
  for (const Token& token : tokens) {
    if (token.text != std::to_string(first++)) return false;
  }
  return !tokens.empty();
}

TokenRow first_column(TokenRows rows) {
  TokenRow column;
  for (const TokenRow& row : rows) {
    if (!row.empty()) column.push_back(row.front());
  }
  return column;
}

bool could_be_index(const TokenRow& column) {
  std::set<std::string_view> seen;
  for (const Token& token : column) {
    const bool fraction = token.is_number() && token.decimal_mark != '\0';
    if (token.text.empty() || fraction || !seen.insert(token.text).second) return false;
  }
  return !column.empty();
}

bool names_labels(const Token& header) {
  static const std::set<std::string> names = {"id", "idx", "index", "label", "name",
                                              "no", "no.", "nr",    "nr.",   "unnamed: 0"};
  return names.contains(lower_case(header.text));
}

/// Such as `cell_id` or `SampleID`, but not `centroid`.
bool ends_in_id(const Token& header) {
  const std::string name = lower_case(header.text);
  return name.ends_with("_id") || name.ends_with(" id") || name.ends_with(".id") ||
         (header.text.ends_with("ID") && header.text.size() > 2 && header.text.end()[-3] >= 'a');
}

/// Whether it can stand above the labels. A symmetric matrix whose first cell is damaged also
/// repeats its first column in its first row.
bool could_be_corner(const Token& token) {
  const bool has_digit = std::any_of(token.text.begin(), token.text.end(), is_digit);
  return token.text.empty() || names_labels(token) || (token.is_text() && !has_digit);
}

bool repeats_index(std::span<const Token> names, const TokenRow& index, std::size_t fewest) {
  const std::size_t common = std::min(names.size(), index.size());
  return common >= fewest && std::ranges::equal(names.first(common), std::span(index).first(common),
                                                {}, &Token::text, &Token::text);
}

/// A data frame's header whose names are numbers: `,0,1,2`, or the labels of the rows again.
bool is_numbered_header(const TokenRow& row, const TokenRow& index, std::size_t width) {
  if (row.size() < 2 || !could_be_index(index)) return false;
  // R leaves out the corner. A few unquoted matches could be a point that lacks a value.
  if (row.size() + 1 == width && repeats_index(row, index, row.front().quoted ? 2 : 4)) return true;
  if (!could_be_corner(row.front())) return false;
  const std::span<const Token> names = std::span(row).subspan(1);
  if (repeats_index(names, index, 2)) return true;
  if (!row.front().text.empty()) return false;
  if (names.size() == 1) return counts_from(names, 0) && counts_from(index, 0);
  return counts_from(names, 0) || counts_from(names, 1);
}

/// Whether the header says that the first column, numbers or not, names the rows.
bool header_names_index(TokenRows preamble, const TokenRow& index, std::size_t width,
                        Dialect dialect) {
  if (preamble.empty() || index.empty()) return false;
  if (preamble.back().size() + 1 == width && width > 2) {  // R leaves out the corner
    const bool counts = counts_from(index, 1) || counts_from(index, 0);
    return index.front().quoted ? could_be_index(index) : counts && !dialect.blanks_separate;
  }
  // A data frame's index may repeat or hold fractions, but then its other columns all have names.
  const bool all_named = width > 2 && count_letter(pattern_of(preamble.back()), 'e') == 1;
  if (!all_named && !could_be_index(index)) return false;
  // An empty corner, unless it only belongs to a row of units below the names.
  const auto allows_index = [&](const TokenRow& header) {
    return header.size() != width || header.front().text.empty();
  };
  const TokenRows headers = preamble.last(std::min<std::size_t>(preamble.size(), 2));
  return width > 1 && preamble.back().size() == width &&
         std::all_of(headers.begin(), headers.end(), allows_index);
}

void apply_column_names(Layout& layout, const TokenRow& header) {
  for (std::size_t i = 0; i < header.size(); ++i) {
    if (lower_case(header[i].text) == "x")
      layout.x_column = i + (header.size() < layout.columns.size() ? 1 : 0);
  }
  if (header.size() != layout.columns.size() || header.size() == 1) return;
  // Two such columns may be the ends of an edge.
  const bool ids_label = layout.x_column || std::ranges::count_if(header, ends_in_id) == 1;
  for (std::size_t i = 0; i < header.size(); ++i) {
    if (names_labels(header[i]) || (ids_label && ends_in_id(header[i]))) {
      layout.columns[i] = Layout::Column::labels;
    }
  }
}

/// `0,1,2` above rows in which every number has a decimal mark, as pandas writes an array.
bool starts_with_column_numbers(TokenRows body) {
  if (body.size() < 3 || body.front().size() < 2 || !counts_from(body.front(), 0)) return false;
  return std::all_of(body.begin() + 1, body.end(), [&](const TokenRow& row) {
    const auto bare = [](const Token& token) {
      return std::all_of(token.text.begin(), token.text.end(), is_digit);
    };
    return row.size() == body.front().size() && std::none_of(row.begin(), row.end(), bare);
  });
}

Layout::Column judge_column(TokenRows body, std::size_t index) {
  auto verdict = Layout::Column::empty;
  bool has_word = false;
  for (const TokenRow& row : body) {
    if (index >= row.size() || row[index].kind == Token::Kind::empty) continue;
    if (row[index].is_number()) return Layout::Column::numbers;
    verdict = Layout::Column::numbers;
    has_word = has_word || row[index].kind == Token::Kind::word;
  }
  return has_word ? Layout::Column::labels : verdict;
}

std::vector<Layout::Column> judge_columns(TokenRows body, Shape shape) {
  std::size_t width = 0;
  for (const TokenRow& row : body) width = std::max(width, row.size());
  if (shape != Shape::table) {
    const bool labelled = judge_column(body, 0) == Layout::Column::labels;
    return {labelled ? Layout::Column::labels : Layout::Column::numbers};
  }
  std::vector<Layout::Column> columns;
  for (std::size_t index = 0; index < width; ++index) columns.push_back(judge_column(body, index));
  return columns;
}

}  // namespace

Layout find_layout(const std::vector<NumberedLine>& sample, Shape shape) {
  constexpr std::size_t most_columns = 4096;
  Layout layout{find_dialect(sample, shape)};
  std::vector<TokenRow> all_rows;
  all_rows.reserve(sample.size());
  for (const NumberedLine& line : sample) {
    all_rows.push_back(split_line(line.text, layout.dialect, most_columns));
  }
  const TokenRows rows = all_rows;
  const std::string data = data_pattern(rows);

  if (shape == Shape::table && data.starts_with("wnnn") && pattern_of(rows.front()) == "n") {
    layout.declared_rows = rows.front().front().value;
    layout.preamble = pattern_of(rows[1]) == data ? 1 : 2;  // its comment may be blank
  }
  const bool phylip_triangle = shape == Shape::sequence && rows.size() > 2 &&
                               pattern_of(rows[0]) == "n" && pattern_of(rows[1]) == "w" &&
                               pattern_of(rows[2]) == "wn";
  if (phylip_triangle) layout.preamble = 1;
  layout.preamble += count_preamble(rows.subspan(layout.preamble), data);
  const TokenRows body = rows.subspan(layout.preamble);

  bool indexed = false;
  if (shape != Shape::records && !body.empty()) {
    indexed = is_numbered_header(body.front(), first_column(body.subspan(1)),
                                 shape == Shape::table ? data.size() : 0);
    if (indexed) {
      ++layout.preamble;
    } else if (layout.preamble == 0 && shape == Shape::table && starts_with_column_numbers(body)) {
      if (body.front().size() == 2) {
        throw InputError("line ", sample.front().number, ": ", excerpt(sample.front().text),
                         " could be column names or data; put # before it, or write its 0 as 0.0");
      }
      ++layout.preamble;
    } else {
      indexed = header_names_index(rows.first(layout.preamble), first_column(body), data.size(),
                                   layout.dialect);
    }
  }
  layout.columns = judge_columns(rows.subspan(layout.preamble), shape);
  if (indexed) layout.columns.front() = Layout::Column::labels;
  for (const TokenRow& header : rows.first(layout.preamble)) apply_column_names(layout, header);
  while (!layout.columns.empty() && layout.columns.back() == Layout::Column::numbers) {
    layout.columns.pop_back();
  }
  return layout;
}

}  // namespace lowstar::formats
