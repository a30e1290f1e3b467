#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/distributed/team.hpp"

namespace lowstar {

/// A counting sort over all ranks that moves no cell. A cell's key is `dims` times the place of its
/// value in this rank's ascending `values`, plus its dimension; or `none` to leave it out. Replaces
/// each key by the cell's column, and returns the number of columns. Ties go by rank, then by
/// place.
std::int64_t replace_keys_by_columns(Team& team, const std::vector<std::span<std::int64_t>>& parts,
                                     std::span<const double> values, int dims);

}  // namespace lowstar
