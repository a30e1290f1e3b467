#include "datasets/formats/rows.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "datasets/formats/plain_number.hpp"

namespace lowstar::formats {

namespace {

void start_text(Input& input) {
  const std::string_view head = input.peek(1024);
  if (is_utf16(head)) throw InputError("the text is UTF-16; save it as UTF-8");
  refuse_foreign_format(head);
  if (is_binary(head)) throw InputError("binary data where text was expected; check --as");
  if (head.starts_with(byte_order_mark)) input.skip(byte_order_mark.size());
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

void refuse_foreign_format(std::string_view head) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> binary_formats = {{
      {"PK\3\4", "a workbook, .npz or zip archive; save the data alone, as CSV or .npy"},
      {"\xD0\xCF\x11\xE0", "a workbook; save it as CSV"},
      {"MATLAB ", "a MATLAB file; save the array with writematrix"},
      {"\x89HDF", "an HDF5 file; save the array as .npy"},
      {"BZh", "compressed with bzip2; pipe it through bzcat"},
      {"\xFD\x37zXZ", "compressed with xz; pipe it through xzcat"},
      {"\xFF\xD8\xFF", "a JPEG image; save it as PNG or .npy"},
      {"II*", "a TIFF image; save it as PNG or .npy"},
      {{"MM\0*", 4}, "a TIFF image; save it as PNG or .npy"},
  }};
  for (const auto& [start, advice] : binary_formats) {
    if (head.starts_with(start) && is_binary(head)) throw InputError("it is ", advice);
  }
  if (head.starts_with("ply\nformat") || head.starts_with("ply\r\nformat")) {
    throw InputError("it is a PLY mesh; save it as OFF or XYZ");
  }
}

RowReader::RowReader(Input& input, Shape shape) : input_(input), shape_(shape) {
  start_text(input);
  read_sample();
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

void RowReader::read_sample() {
  std::size_t bytes = 0;
  std::string_view text;
  while (sample_.size() < (bytes < (1 << 16) ? 100 : 10) && input_.next_line(text)) {
    if (is_blank_or_comment(text)) continue;
    Buffer<char>& copy = sample_texts_.emplace_back(text.size() + Input::line_padding);
    std::memcpy(copy.data(), text.data(), copy.size());
    sample_.push_back({input_.line_number(), {copy.data(), text.size()}});
    bytes += text.size();
  }
}

inline bool RowReader::next_line(std::string_view& text) {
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
    input_.make_room(values, text.size() / 8);
    if (append_plain(text, values) && values.size() > start) return true;
    values.resize(start);
    append_tokens(text, values);
    if (values.size() > start) return true;
  }
  if (comma_doubt_) throw InputError(*comma_doubt_);
  return false;
}

/// The fast path, which gives up on anything unusual.
[[gnu::always_inline]] inline bool RowReader::append_plain(std::string_view text,
                                                           Buffer<double>& values) {
  const Dialect dialect = layout_.dialect;
  const std::size_t start = values.size();
  const std::size_t special_columns = layout_.columns.size();
  const bool has_commas = decimal_mark_ == ',';
  if (has_commas && (comma_doubt_ || dialect.delimiter == ',')) return false;
  const char mark = has_commas ? ',' : '.';
  bool saw_mark = false;
  const char* next = text.data();
  const char* const end = next + text.size();
  const auto skip_blanks = [&] {
    while (dialect.is_blank(*next)) ++next;  // a line break follows the end
  };
  skip_blanks();
  for (std::size_t column = 0; next != end; ++column) {
    if (column >= special_columns || layout_.columns[column] == Layout::Column::numbers) {
      double& value = values.emplace_back();  // first, so that the number stays in a register
      const PlainNumber number = parse_plain_number(next, end, mark);
      value = number.value;
      if (number.end != nullptr) [[likely]] {
        saw_mark |= number.has_mark;
        next = number.end;
      } else {
        values.pop_back();
        const bool indents = shape_ == Shape::sequence && values.size() == start;
        if (!indents || *next != dialect.delimiter) return false;
      }
    } else if (layout_.columns[column] == Layout::Column::labels) {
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
  if (saw_mark && decimal_mark_ == '\0')
    std::tie(decimal_mark_, decimal_mark_line_) = std::pair(mark, line_);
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
