#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace lowstar::formats {

/// What separates the cells of a line.
struct Dialect {
  static constexpr char no_delimiter = '\n';

  char delimiter = ',';
  bool blanks_separate = true;

  [[nodiscard]] bool is_blank(char c) const { return c == ' ' || (c == '\t' && delimiter != '\t'); }
  [[nodiscard]] bool ends_cell(char c) const {
    return c == delimiter || (blanks_separate && is_blank(c));
  }
};

/// One cell of a line of text.
struct Token {
  enum class Kind {
    empty,
    number,
    missing,   ///< NaN, NA, #DIV/0!
    damaged,   ///< digits and no letters, yet no number: 1.2.3, (4)
    quantity,  ///< digits, then letters: 3 mm, 2nd
    word,
  };

  std::string_view text;  ///< without quotes or blanks around it
  Kind kind = Kind::empty;
  double value = 0;
  char decimal_mark = '\0';  ///< of a number that has one
  bool quoted = false;

  [[nodiscard]] bool is_number() const { return kind == Kind::number; }
  [[nodiscard]] bool is_text() const { return kind == Kind::word || kind == Kind::quantity; }
};

/// Of the cell that `rest` starts with. Separators count only outside the quotes that open it.
std::size_t cell_length(std::string_view rest, Dialect dialect);

/// Visits the first `most` cells of a line, but no empty ones at its end.
void for_each_token(std::string_view line, Dialect dialect,
                    const std::function<void(const Token&)>& visit, std::size_t most = SIZE_MAX);

/// Whether the line is blank, or a comment after `#`, `%`, `//` or a Markdown fence.
bool is_blank_or_comment(std::string_view line);

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

}  // namespace lowstar::formats
