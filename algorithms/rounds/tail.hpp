#pragma once

// Rounds with a handful of active columns are all latency, and there can be thousands of them. So
// what is left is packed into a small matrix of its own, which the host reduces.

#include <cstdint>

#include "algorithms/rounds/column_store.hpp"
#include "algorithms/rounds/leftmost.hpp"

namespace lowstar::rounds {

template <class Index>
struct Tail {
  Buffer<Index> cells;  ///< what each cell of `matrix` is called in the whole one; ascending
  BoundaryMatrix matrix;
};

/// The columns that are neither empty nor cleared, and the cells that are their rows.
template <class Executor, class Index>
Tail<Index> pack_tail(Executor& executor, Matrix<Index> whole, Columns<ModTwo<Index>> columns,
                      const Fate* fate) {
  auto cell_array = filled(executor, whole.columns, Index{none});
  Index* cells = cell_array.data();
  executor.for_each(whole.columns, [columns, fate, cells] LOWSTAR_PORTABLE(Index j) {
    const Column<ModTwo<Index>> column = columns[j];
    if (column.size == 0 || fate[j] != Fate::open) return;
    store_shared(cells[j], j);
    for (Index k = 0; k < column.size; ++k)
      store_shared(cells[column.entries[k]], column.entries[k]);
  });
  const std::int64_t count = executor.compact(cells, whole.columns);

  auto number_array = executor.template allocate<Index>(whole.columns);
  auto offset_array = filled(executor, count + 1, std::int64_t{0});
  auto dim_array = executor.template allocate<Dimension>(count);
  Index* number = number_array.data();
  std::int64_t* offsets = offset_array.data();
  Dimension* dims = dim_array.data();
  executor.for_each(
      count, [whole, columns, fate, cells, number, offsets, dims] LOWSTAR_PORTABLE(std::int64_t i) {
        const Index j = cells[i];
        number[j] = static_cast<Index>(i);
        dims[i] = whole.dims[j];
        if (fate[j] == Fate::open) offsets[i + 1] = columns[j].size;
      });
  executor.running_sum(offsets, count + 1);

  // Fill-in may pass what the input's index width can count, so these are always wide.
  MatrixArrays<std::int64_t> arrays;
  arrays.offsets = executor.download(offsets, count + 1);
  auto row_array = executor.template allocate<std::int64_t>(arrays.offsets.back());
  std::int64_t* rows = row_array.data();
  executor.for_each(count,
                    [columns, cells, number, offsets, rows] LOWSTAR_PORTABLE(std::int64_t i) {
                      const Index* entries = columns[cells[i]].entries;
                      for (std::int64_t k = offsets[i], end = offsets[i + 1]; k < end; ++k)
                        rows[k] = number[*entries++];
                    });
  arrays.rows = executor.take(std::move(row_array));
  arrays.dims = executor.take(std::move(dim_array));
  return {executor.download(cells, count), BoundaryMatrix(std::move(arrays))};
}

/// The tail's lows, in its own numbering.
Reduction reduce_tail(const BoundaryMatrix& tail, const Run& run);

}  // namespace lowstar::rounds
