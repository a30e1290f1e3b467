#include <cstdlib>
#include <lowstar/plugin.hpp>

using namespace lowstar;

LOWSTAR_PLUGIN(registry) {
  const Reducer unreduced = for_both_widths([]<class Index>(const MatrixView<Index>& matrix, Run&) {
    Buffer<Index> lows(matrix.columns());
    for (Index j = 0; j < matrix.columns(); ++j) lows[j] = matrix.low(j);
    return lows;
  });
  registry.add({.name = "lazy", .summary = "adds no column to any other", .reduce = unreduced});
  registry.add({.name = "fragile",
                .summary = "dies",
                .reduce = [](const BoundaryMatrix&, Run&) -> Lows { std::abort(); }});
  registry.add({.name = "endless",
                .summary = "runs until it is interrupted",
                .reduce = [](const BoundaryMatrix&, Run&) -> Lows {
                  while (true) throw_if_interrupted();
                }});
  registry.add({.name = "absent",
                .summary = "never runs",
                .reduce = unreduced,
                .probe = [](const Parameters&) { return "no abacus found"; }});
}
