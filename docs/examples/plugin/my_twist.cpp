// Left-to-right reduction on sorted vectors, by descending dimension, with clearing as a choice.

#include <algorithm>
#include <iterator>
#include <lowstar/plugin.hpp>
#include <vector>

namespace {

using namespace lowstar;

template <class Index>
Buffer<Index> my_twist(const MatrixView<Index>& matrix, bool clearing) {
  Buffer<Index> lows(matrix.columns(), none);
  std::vector<std::vector<Index>> column_with_low(matrix.columns());
  std::vector<Index> column;
  std::vector<Index> sum;

  for (int dim = matrix.top_dimension(); dim > 0; --dim) {
    for (Index j = 0; j < matrix.columns(); ++j) {
      if (matrix.dims[j] != dim) continue;
      if (clearing && !column_with_low[j].empty()) continue;  // a low's own column ends empty
      column.assign(matrix.column(j).begin(), matrix.column(j).end());
      while (!column.empty() && !column_with_low[column.back()].empty()) {
        const std::vector<Index>& owner = column_with_low[column.back()];
        sum.clear();
        std::set_symmetric_difference(column.begin(), column.end(), owner.begin(), owner.end(),
                                      std::back_inserter(sum));
        column.swap(sum);
      }
      if (column.empty()) continue;
      lows[j] = column.back();
      column_with_low[lows[j]] = column;
    }
  }
  return lows;
}

}  // namespace

LOWSTAR_PLUGIN(registry) {
  registry.add({
      .name = "my-twist",
      .summary = "twist on sorted vectors",
      .parameters = {{"clearing", "skip the columns that are known to end empty", true}},
      .reduce = for_both_widths([](const auto& matrix, Run& run) {
        return my_twist(matrix, run.parameter<bool>("clearing"));
      }),
  });
}
