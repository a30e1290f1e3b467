#include "datasets/formats/rows.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <tuple>

namespace lowstar::formats {

namespace {

void start_text(Input& input) {
  const std::string_view head = input.peek(1024);
  if (is_utf16(head)) throw InputError("the text is UTF-16; save it as UTF-8");
  if (is_binary(head)) throw InputError("binary data where text was expected; check --as");
  if (head.starts_with(byte_order_mark)) input.skip(byte_order_mark.size());
}

std::vector<NumberedLine> read_sample(Input& input) {
  std::vector<NumberedLine> sample;
  std::size_t bytes = 0;
  std::string_view text;
  while (sample.size() < (bytes < (1 << 16) ? 100 : 10) && input.next_line(text)) {
    if (is_blank_or_comment(text)) continue;
    sample.push_back({input.line_number(), std::string(text)});
    bytes += text.size();
  }
  return sample;
}

/// Returns the end of the number, or null. Up to 15 digits and a power of ten are both exact, so
/// their quotient is correctly rounded (Clinger), in half the time that from_chars takes.
const char* parse_plain_number(const char* begin, const char* end, double& value) {
  static constexpr std::array<double, 16> powers_of_ten = {
      1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  const char* const first = begin + (*begin == '-' ? 1 : 0);
  const char* const limit = first + std::min(end - first, std::ssize(powers_of_ten) - 1);
  const char* next = first;
  std::int64_t digits = 0;
  const auto read_digits = [&] {
    const char* const start = next;
    for (; next != limit && is_digit(*next); ++next) digits = digits * 10 + (*next - '0');
    return next - start;
  };
  const bool has_digits = read_digits() > 0;
  const bool has_point = next != limit && *next == '.';
  if (has_point) ++next;
  const auto decimals = has_point ? read_digits() : 0;
  if (has_digits && (next == end || (next != limit && *next < 'A'))) {
    value = static_cast<double>(digits);
    if (has_point) value /= powers_of_ten[decimals];
    if (first != begin) value = -value;
    return next;
  }
  const auto parsed = std::from_chars(begin, end, value);
  return parsed.ec == std::errc() && !std::isnan(value) ? parsed.ptr : nullptr;
}

/// Such as 12,345 but not 0,125 or 1,5.
bool could_group_thousands(std::string_view number) {
  if (number.starts_with('-')) number.remove_prefix(1);
  const std::size_t comma = number.find(',');
  return comma >= 1 && comma <= 3 && number.size() == comma + 4 && !number.starts_with('0');
}

std::string complaint(const Token& token) {
  if (token.kind == Token::Kind::empty) return "the cell is empty";
  if (lower_case(token.text).ends_with("nan") && token.kind == Token::Kind::missing) return "NaN";
  if (token.kind == Token::Kind::missing) return excerpt(token.text) + " is a missing value";
  return excerpt(token.text) + " is not a number";
}

}  // namespace

bool is_binary(std::string_view head) { return head.find('\0') != std::string_view::npos; }

bool is_utf16(std::string_view head) {
  return head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF");
}

RowReader::RowReader(Input& input, Shape shape) : input_(input), shape_(shape) {
  start_text(input);
  sample_ = read_sample(input);
  layout_ = find_layout(sample_, shape);
  replayed_ = layout_.preamble;
  remark_on_layout();
}

void RowReader::remark_on_layout() {
  if (layout_.preamble == 1) {
    input_.remark("skipped the header on line ", sample_[0].number, ", ", excerpt(sample_[0].text));
  } else if (layout_.preamble > 1) {
    input_.remark("skipped the title and header on lines ", sample_[0].number, " to ",
                  sample_[layout_.preamble - 1].number, ", from ", excerpt(sample_[0].text));
  }
  for (const auto role : {Layout::Column::labels, Layout::Column::empty}) {
    std::string list;
    for (std::size_t i = 0; i < layout_.columns.size() && list.size() < 40; ++i) {
      if (layout_.columns[i] == role) list += concat(list.empty() ? "" : ", ", i + 1);
    }
    const bool labels = role == Layout::Column::labels;
    if (!list.empty())
      input_.remark(labels ? "skipped the labels in" : "skipped the empty", " column ", list);
  }
  if (layout_.dialect.delimiter == ';') input_.remark("separated by semicolons");
  if (layout_.dialect.delimiter == '\t') input_.remark("separated by tabs");
}

bool RowReader::next_line(std::string_view& text) {
  if (replayed_ < sample_.size()) {
    text = sample_[replayed_].text;
    line_ = sample_[replayed_++].number;
    return true;
  }
  if (!input_.next_line(text)) return false;
  line_ = input_.line_number();
  return true;
}

bool RowReader::append_row(Buffer<double>& values) {
  const std::size_t start = values.size();
  for (std::string_view text; next_line(text);) {
    if ((text.empty() || !is_digit(text.front())) && is_blank_or_comment(text)) continue;
    input_.require_growth(start + text.size() / 8, sizeof(double));
    if (append_plain(text, values) && values.size() > start) return true;
    values.resize(start);
    append_tokens(text, values);
    if (values.size() > start) return true;
  }
  if (comma_doubt_) throw InputError(*comma_doubt_);
  return false;
}

/// The fast path, which gives up on anything unusual.
bool RowReader::append_plain(std::string_view text, Buffer<double>& values) {
  const Dialect dialect = layout_.dialect;
  const bool has_new_point = decimal_mark_ != '.' && text.find('.') != std::string_view::npos;
  // With labels, the point may not be a number's.
  if (has_new_point && (decimal_mark_ == ',' || !layout_.columns.empty())) return false;
  if (decimal_mark_ == ',' && !comma_doubt_ && dialect.delimiter != ',') {
    with_points_ = text;
    std::replace(with_points_.begin(), with_points_.end(), ',', '.');
    text = with_points_;
  }
  const char* next = text.data();
  const char* const end = next + text.size();
  const auto skip_blanks = [&] {
    while (next != end && dialect.is_blank(*next)) ++next;
  };
  skip_blanks();
  for (std::size_t column = 0; next != end; ++column) {
    if (const auto role = layout_.column(column); role == Layout::Column::numbers) {
      double value = 0;
      next = parse_plain_number(next, end, value);
      if (next == nullptr) return false;
      values.push_back(value);
    } else if (role == Layout::Column::labels) {
      next += cell_length({next, end}, dialect);
    }
    const char* const cell_end = next;
    skip_blanks();
    if (next == end) break;
    if (*next == dialect.delimiter) {
      ++next;
      skip_blanks();
    } else if (!dialect.blanks_separate || next == cell_end) {
      return false;
    }
  }
  if (has_new_point) std::tie(decimal_mark_, decimal_mark_line_) = std::pair('.', line_);
  return true;
}

void RowReader::append_tokens(std::string_view text, Buffer<double>& values) {
  const std::size_t start = values.size();
  std::size_t column = 0;
  std::string_view label;
  for_each_token(text, layout_.dialect, [&](const Token& token) {
    const auto role = layout_.column(column++);
    const bool is_empty = token.kind == Token::Kind::empty;
    const bool indents = shape_ == Shape::sequence && values.size() == start;
    if (role == Layout::Column::labels && !is_empty) label = token.text;
    if (role == Layout::Column::labels ||
        (is_empty && (role == Layout::Column::empty || indents))) {
      return;
    }
    if (role == Layout::Column::empty || !token.is_number()) {
      const bool first =
          replayed_ == layout_.preamble + 1 && line_ == sample_[replayed_ - 1].number;
      throw InputError(
          "line ", line_, ", column ", column, ": ",
          token.is_number() ? "a value where the rows above have none" : complaint(token),
          first && token.is_text() ? "; if the line is a title, put # before it" : "");
    }
    check_decimal_mark(token, column);
    values.push_back(token.value);
  });
  if (values.size() == start && !label.empty() && shape_ != Shape::sequence) {
    throw InputError("line ", line_, ": ", excerpt(label), " has no values");
  }
}

void RowReader::check_decimal_mark(const Token& token, std::size_t column) {
  if (token.decimal_mark == '\0') return;
  const auto place = [&] {
    return concat("line ", line_, ", column ", column, ": ", excerpt(token.text));
  };
  if (decimal_mark_ == '\0') {
    decimal_mark_ = token.decimal_mark;
    decimal_mark_line_ = line_;
    if (decimal_mark_ == ',') input_.remark("decimal commas");
    if (decimal_mark_ == ',' && layout_.dialect.delimiter != ';') {
      comma_doubt_ = place() +
                     " could have a decimal comma or a thousands separator; use decimal points and "
                     "no grouping";
    }
  }
  if (token.decimal_mark != decimal_mark_) {
    throw InputError(place(), " has a ", decimal_mark_ == '.' ? "comma" : "point", ", but line ",
                     decimal_mark_line_, " has a decimal ",
                     decimal_mark_ == '.' ? "point" : "comma",
                     "; use one decimal mark and no thousands separators");
  }
  if (comma_doubt_ && !could_group_thousands(token.text)) comma_doubt_.reset();
}

void RowReader::require_length(const Buffer<double>& row, std::int64_t count,
                               std::string_view form) const {
  if (std::ssize(row) == count) return;
  throw InputError("line ", line_, ": ", counted(std::ssize(row), "value"), ", expected ", count,
                   " (", form, ")");
}

void RowReader::fail_not_whole(std::int64_t line, double value, std::string_view what) {
  throw InputError("line ", line, ": ", what, " ", shown(value),
                   value >= 0x1p53 ? " is too large" : " is not a whole number from 0");
}

std::int64_t LineMap::operator[](std::int64_t row) const {
  const auto after = std::partition_point(steps_.begin(), steps_.end(),
                                          [&](const Step& step) { return step.first_row <= row; });
  return row + std::prev(after)->lead;
}

}  // namespace lowstar::formats
