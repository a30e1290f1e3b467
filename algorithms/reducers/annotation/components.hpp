#pragma once

#include <algorithm>

#include "algorithms/base/interrupt.hpp"
#include "algorithms/reducers/annotation/column_batch.hpp"
#include "algorithms/reducers/annotation/ledger.hpp"

namespace lowstar::annotation {

/// The edges, by a plain union-find in which the elder vertex stays the root. A vertex's note says
/// how far back its parent is. False at the first edge that is not the difference of two vertices;
/// what it has found up to there holds.
template <class Index>
bool join_components(Ledger<Index>& ledger, const CellSet& edges, Note* notes) {
  AdditionCount count;
  const auto root = [notes, &count](Note vertex) {
    // Nearly always enough, and cheaper than a loop whose length cannot be guessed.
    Note found = vertex - notes[vertex];
    found -= notes[found];
    for (; notes[found] != 0; count.add(2)) found -= notes[found] += notes[found - notes[found]];
    notes[vertex] = vertex - found;
    return found;
  };

  const Field field = ledger.input.field;
  Index* lows = ledger.lows.data();
  std::uint8_t* states = ledger.states.data();
  bool is_graph = true;
  const auto join = [=, &is_graph](int j, auto ends, const Coefficient* signs) {
    if (ends.size() != 2 || (signs && field.add(signs[0], signs[1]) != 0)) is_graph = false;
    if (!is_graph) return;
    const Note one = root(ends[0]);
    const Note other = root(ends[1]);
    const Note younger = std::max(one, other);
    notes[younger] = 2 * younger - one - other;
    lows[j] = static_cast<Index>(younger) | -Index{one == other};
    states[j] = one == other ? alive : gone;
  };
  ColumnBatch<Index> batch;
  for (const CellSet::Batch& cells : edges.batches(mesh_batch_size)) {
    throw_if_interrupted();
    edges.list(cells, batch.cells);
    batch.locate(ledger.input);
    field.is_binary() ? batch.template for_each<false, 2>(notes, join)
                      : batch.template for_each<true, 2>(notes, join);
    if (!is_graph) break;
  }
  ledger.tally.add(count);
  return is_graph;
}

}  // namespace lowstar::annotation
