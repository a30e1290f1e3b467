#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace lowstar {

/// Without a processor flag, std::popcount is a call.
constexpr int count_bits(std::uint64_t word) {
  word -= word >> 1 & 0x5555555555555555;
  word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
  return static_cast<int>(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

/// By byte: the places of its set bits, and their number.
inline constexpr auto set_bits = [] {
  std::array<std::array<int, 8>, 256> places{};
  for (unsigned byte = 0; byte < 256; ++byte) {
    for (unsigned bits = byte, k = 0; bits != 0; bits &= bits - 1)
      places[byte][k++] = std::countr_zero(bits);
  }
  return places;
}();
inline constexpr auto set_bit_counts = [] {
  std::array<std::uint8_t, 256> counts{};
  for (unsigned byte = 0; byte < 256; ++byte) counts[byte] = count_bits(byte);
  return counts;
}();

}  // namespace lowstar
