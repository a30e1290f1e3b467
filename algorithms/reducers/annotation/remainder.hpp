#pragma once

#include <span>

#include "algorithms/reducers/annotation/column_list.hpp"
#include "algorithms/reducers/annotation/team.hpp"

namespace lowstar::annotation {

/// What contractions have left of one dimension, as a matrix of its own. Its rows have dimension 0
/// and its columns dimension 1. As in a ColumnList, only a column's low is in its place.
struct Remainder {
  Buffer<int> cells;  ///< where each of its cells is in the larger matrix; ascending
  MatrixArrays<int> matrix;
};

/// `cells` is the size of the larger matrix.
Remainder make_remainder(std::span<const ColumnList> lists, std::int64_t cells, Field field,
                         Team& team);

}  // namespace lowstar::annotation
