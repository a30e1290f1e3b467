#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "datasets/formats/tokens.hpp"

namespace lowstar::formats {

struct PlainNumber {
  double value = 0;
  const char* end = nullptr;  ///< null if there is no number, or NaN
  bool has_mark = false;      ///< a decimal point or comma
};

inline constexpr auto powers_of_ten = [] {
  std::array<std::int64_t, 16> powers = {1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = 10 * powers[i - 1];
  return powers;
}();

/// Appends a run of decimal digits to `digits`, eight at a time, and returns the run's end.
inline const char* append_digits(const char* next, std::uint64_t& digits) {
  constexpr std::uint64_t each_byte = 0x0101010101010101;
  for (int count = 8; count == 8; next += count) {
    std::uint64_t word = 0;
    std::memcpy(&word, next, sizeof word);
    word ^= '0' * each_byte;
    count = std::countr_zero(((word + (0x80 - 10) * each_byte) | word) & 0x80 * each_byte) / 8;
    if (count == 0) break;
    word <<= 64 - 8 * count;
    word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
    word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
    digits = digits * powers_of_ten[count] + ((word * 10000 + (word >> 32)) & 0xFFFFFFFF);
  }
  return next;
}

/// `after_digits` follows the integer part. Out of line, so that the common case can be inlined.
[[gnu::noinline]] inline PlainNumber parse_long_number(const char* begin, const char* end,
                                                       char mark, char after_digits,
                                                       bool has_mark) {
  double value = 0;
  std::from_chars_result parsed = {};
  if (mark == '.') {
    parsed = std::from_chars(begin, end, value);
  } else if (after_digits != '.' && has_mark == (after_digits == mark)) {
    std::array<char, 64> copy = {};
    const char* const stop = begin + std::min(end - begin, std::ssize(copy));
    parsed =
        std::from_chars(copy.data(), std::replace_copy(begin, stop, copy.data(), mark, '.'), value);
    parsed.ptr = begin + (parsed.ptr - copy.data());
  }
  if (parsed.ec != std::errc() || std::isnan(value)) return {};
  return {value, parsed.ptr, has_mark};
}

/// Reads the number at the start of [begin, end). At least 8 bytes must follow `end`, the first of
/// them a line break. Up to 15 digits and a power of ten are both exact, so their quotient is
/// correctly rounded (Clinger) and quicker than from_chars.
[[gnu::always_inline]] inline PlainNumber parse_plain_number(const char* begin, const char* end,
                                                             char mark) {
  const char* const first = begin + (*begin == '-' ? 1 : 0);
  std::uint64_t digits = 0;
  const char* const point = append_digits(first, digits);
  const bool has_mark = *point == mark && (mark == '.' || is_digit(point[1]));
  const char* const last = has_mark ? append_digits(point + 1, digits) : point;
  const bool has_exponent = *last >= 'A';
  if (point != first && last - first < std::ssize(powers_of_ten) && !has_exponent) [[likely]] {
    auto value = static_cast<double>(static_cast<std::int64_t>(digits));
    if (has_mark) value /= static_cast<double>(powers_of_ten[last - point - 1]);
    return {first == begin ? value : -value, last, has_mark};
  }
  return parse_long_number(begin, end, mark, *point, has_mark);
}

}  // namespace lowstar::formats
