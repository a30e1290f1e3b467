// Each rank numbers one consecutive part of the doubled grid, borrows the numbers of the layer on
// either side, and sends each of its cells' columns home.

#include "datasets/distributed/cubical_share.hpp"

#include "datasets/complexes/ordering.hpp"
#include "datasets/distributed/numbering.hpp"

namespace lowstar {
namespace {

IndexRange overlap(IndexRange a, IndexRange b) {
  const std::int64_t begin = std::max(a.begin, b.begin);
  return {begin, std::max(begin, std::min(a.end, b.end))};
}

class CubicalPart {
 public:
  CubicalPart(Team& team, const CubicalGrid& grid)
      : team_(team),
        grid_(grid),
        own_(team.part(grid.cells(), team.rank())),
        known_(with_faces(own_)) {}

  /// Returns the number of columns on all ranks.
  std::int64_t number_cells(ImageSlab slab, const SweepRecipe& recipe) {
    for (double& pixel : slab.pixels) pixel = recipe.height(pixel);
    Ranking<std::int64_t> ranking = rank_values<std::int64_t>(slab.pixels, 1);
    slab.pixels = Buffer<double>();
    columns_.resize(known_.size());
    const int dims = grid_.axes() + 1;
    for_each_cell([&](std::int64_t cell, const CubicalGrid::Position& at) {
      std::int64_t level = none;
      grid_.for_each_pixel(at, [&](std::int64_t pixel) {
        const std::int64_t other = ranking.ranks[pixel - slab.first_pixel];
        level = level == none ? other : grid_.combine(level, other);
      });
      const int dim = CubicalGrid::dimension(at);
      const bool is_in = dim <= recipe.cap.max_cell_dim && ranking.distinct[level] < infinity;
      columns_[cell - known_.begin] = is_in ? level * dims + dim : none;
    });
    ranking.ranks = Buffer<std::int64_t>();
    return replace_keys_by_columns(team_, {columns_of(own_)}, ranking.distinct, dims);
  }

  void borrow_faces() {
    Mail<std::int64_t> parcels(team_.size());
    for (int to = 0; to < team_.size(); ++to) {
      if (to == team_.rank()) continue;
      const auto lent = columns_of(overlap(own_, with_faces(team_.part(grid_.cells(), to))));
      parcels[to].assign(lent.begin(), lent.end());
    }
    parcels = team_.exchange(std::move(parcels));
    for (int from = 0; from < team_.size(); ++from) {
      const auto borrowed = columns_of(overlap(known_, team_.part(grid_.cells(), from)));
      std::copy(parcels[from].begin(), parcels[from].end(), borrowed.begin());
    }
  }

  void send_columns(ColumnSink& sink) const {
    for_each_cell([&](std::int64_t cell, const CubicalGrid::Position& at) {
      const std::int64_t* const column = &columns_[cell - known_.begin];
      if (*column == none) return;
      const int dim = CubicalGrid::dimension(at);
      CubicalGrid::FaceSteps faces = grid_.face_steps(at);
      for (int k = 0; k < 2 * dim; ++k) faces[k] = column[faces[k]];
      sink.add(*column, dim, std::span(faces).first(2 * dim));
    });
  }

 private:
  [[nodiscard]] IndexRange with_faces(IndexRange cells) const {
    return overlap({cells.begin - grid_.stride(0), cells.end + grid_.stride(0)},
                   {0, grid_.cells()});
  }

  std::span<std::int64_t> columns_of(IndexRange cells) {
    if (cells.size() == 0) return {};
    return std::span(columns_).subspan(cells.begin - known_.begin, cells.size());
  }

  template <class Visit>
  void for_each_cell(Visit visit) const {
    CubicalGrid::Position at = grid_.position(own_.begin);
    for (std::int64_t cell = own_.begin; cell < own_.end; ++cell) {
      visit(cell, at);
      for (int axis = grid_.axes() - 1; ++at[axis] == grid_.extent(axis) && axis > 0; --axis) {
        at[axis] = 0;
      }
    }
  }

  Team& team_;
  CubicalGrid grid_;
  IndexRange own_;
  IndexRange known_;              ///< its own cells and their faces
  Buffer<std::int64_t> columns_;  ///< of the known cells; `none` for one that is left out
};

}  // namespace

MatrixShare cubical_share(Team& team, ImageSlab slab, const SweepRecipe& recipe, bool wide) {
  CubicalPart part(team, slab.grid);
  const std::int64_t columns = part.number_cells(std::move(slab), recipe);
  part.borrow_faces();
  return build_share(team, columns, wide, [&](ColumnSink& sink) { part.send_columns(sink); });
}

}  // namespace lowstar
