#pragma once

#include <bit>
#include <cstdint>

namespace lowstar::formats {

static_assert(std::endian::native == std::endian::little, "binary files are copied, not swapped");

inline constexpr std::int64_t dipha_magic = 8067171840;

enum class DiphaType : std::int64_t {
  complex = 0,
  image = 1,
  diagram = 2,
  distances = 7,
  sparse_distances = 8,
};

}  // namespace lowstar::formats
