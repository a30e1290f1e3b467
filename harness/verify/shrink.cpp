#include "harness/verify/shrink.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace lowstar {

BoundaryMatrix without_cells(const BoundaryMatrix& matrix, std::int64_t begin, std::int64_t end) {
  std::vector<Cell> cells = matrix.cells();
  std::vector<std::int64_t> new_index(cells.size(), none);
  std::vector<Cell> kept;
  for (std::int64_t j = 0; j < std::ssize(cells); ++j) {
    std::vector<std::int64_t>& faces = cells[j].faces;
    for (std::int64_t& face : faces) face = new_index[face];
    const bool lost_a_face = std::find(faces.begin(), faces.end(), none) != faces.end();
    if (lost_a_face || (begin <= j && j < end)) continue;
    new_index[j] = std::ssize(kept);
    kept.push_back(std::move(cells[j]));
  }
  return BoundaryMatrix::from_cells(kept, matrix.field());
}

BoundaryMatrix shrink(BoundaryMatrix matrix, const FindFailing& find_failing) {
  // Ever shorter runs of cells, the latest first: those take the fewest cofaces with them.
  for (std::int64_t length = (matrix.columns() + 1) / 2; length > 0;) {
    const auto candidate = [&](std::int64_t index) {
      const std::int64_t end = matrix.columns() - index * length;
      return without_cells(matrix, end - length, end);
    };
    if (const auto index = find_failing((matrix.columns() + length - 1) / length, candidate)) {
      matrix = candidate(*index);
      length = std::min(length, (matrix.columns() + 1) / 2);
    } else {
      length /= 2;
    }
  }
  return matrix;
}

}  // namespace lowstar
