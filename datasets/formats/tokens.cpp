#include "datasets/formats/tokens.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

#include "datasets/formats/input.hpp"

namespace lowstar::formats {

namespace {

constexpr std::array<std::string_view, 7> spreadsheet_errors = {
    "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"};

bool starts_with_spreadsheet_error(std::string_view text) {
  return std::any_of(spreadsheet_errors.begin(), spreadsheet_errors.end(),
                     [&](std::string_view error) { return text.starts_with(error); });
}

bool is_missing_value(std::string_view text) {
  constexpr std::array<std::string_view, 9> markers = {"nan",  "-nan", "na", "n/a", "null",
                                                       "none", "-",    "?",  "."};
  return starts_with_spreadsheet_error(text) ||
         (text.size() <= 4 && std::count(markers.begin(), markers.end(), lower_case(text)) > 0);
}

std::string_view trimmed(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\xC2\xA0"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

/// Also takes a plus sign, a typographic minus, a decimal comma and Fortran's D exponent.
bool read_number(Token& token) {
  constexpr std::string_view minus = "\xE2\x88\x92";
  std::string text(token.text);
  if (text.starts_with(minus)) text.replace(0, minus.size(), 1, '-');
  if (text.starts_with('+') && !text.starts_with("+-")) text.erase(0, 1);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '.' || text[i] == ',') token.decimal_mark = text[i];
    if (text[i] == ',' && is_digit(text[i + 1])) text[i] = '.';
    if ((text[i] == 'D' || text[i] == 'd') && (text[i + 1] == '+' || text[i + 1] == '-')) {
      text[i] = 'e';
    }
  }
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, token.value);
  return parsed.ec == std::errc() && parsed.ptr == end && !std::isnan(token.value);
}

/// Such as 2024-03-01, 1/3/24, 01.03.2024 or 12:30:05.
bool is_date_or_time(std::string_view text) {
  constexpr std::array<std::string_view, 9> starts = {"0000-00-00", "0000/00/00", "00.00.0000",
                                                      "0/0/00",     "0/00/00",    "00/0/00",
                                                      "00/00/00",   "0:00",       "00:00"};
  std::string form(text.substr(0, 10));
  std::ranges::replace_if(form, is_digit, '0');
  return std::ranges::any_of(starts,
                             [&](std::string_view start) { return form.starts_with(start); });
}

Token::Kind classify(Token& token) {
  const std::string_view text = token.text;
  if (text.empty()) return Token::Kind::empty;
  if (read_number(token)) return Token::Kind::number;
  if (is_missing_value(text)) return Token::Kind::missing;
  if (is_date_or_time(text)) return Token::Kind::word;
  const auto digit = std::find_if(text.begin(), text.end(), is_digit);
  const auto is_letter = [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; };
  const auto is_other_script = [](char c) { return static_cast<unsigned char>(c) >= 0x80; };
  // A currency sign takes at most three bytes; more of them spell a word.
  if (digit == text.end() || std::any_of(text.begin(), digit, is_letter) ||
      std::count_if(text.begin(), digit, is_other_script) > 3) {
    return Token::Kind::word;
  }
  const auto is_unit = [&](char c) { return is_letter(c) && (c | 0x20) != 'e'; };
  return std::any_of(digit, text.end(), is_unit) ? Token::Kind::quantity : Token::Kind::damaged;
}

}  // namespace

std::size_t cell_length(std::string_view rest, Dialect dialect) {
  const bool has_quotes = rest.starts_with('"');
  bool inside = false;
  std::size_t length = 0;
  for (; length < rest.size() && (inside || !dialect.ends_cell(rest[length])); ++length) {
    if (has_quotes && rest[length] == '"') inside = !inside;
  }
  return length;
}

void for_each_token(std::string_view line, Dialect dialect,
                    const std::function<void(const Token&)>& visit, std::size_t most) {
  const auto skip_blanks = [&] {
    while (!line.empty() && dialect.is_blank(line.front())) line.remove_prefix(1);
  };
  std::size_t empty_cells = 0;
  for (skip_blanks(); !line.empty() && most > 0; skip_blanks(), --most) {
    if (dialect.blanks_separate && line.starts_with('#') && is_blank_or_comment(line)) break;
    const std::size_t length = cell_length(line, dialect);
    Token token{trimmed(line.substr(0, length))};
    token.quoted = token.text.size() >= 2 && token.text.front() == '"' && token.text.back() == '"';
    if (token.quoted) token.text = trimmed(token.text.substr(1, token.text.size() - 2));
    token.kind = classify(token);
    if (token.kind == Token::Kind::empty) {
      ++empty_cells;
    } else {
      for (; empty_cells > 0; --empty_cells) visit(Token{});
      visit(token);
    }
    line.remove_prefix(length);
    skip_blanks();
    if (line.starts_with(dialect.delimiter)) line.remove_prefix(1);
  }
}

bool is_blank_or_comment(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  if (line.starts_with('#')) return !starts_with_spreadsheet_error(line);
  return line.empty() || line.starts_with('%') || line.starts_with("//") || line.starts_with("```");
}

}  // namespace lowstar::formats
