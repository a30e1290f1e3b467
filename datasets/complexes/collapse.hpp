#pragma once

#include "datasets/complexes/inputs.hpp"

namespace lowstar {

/// A graph of fewer edges, some of them later, whose flag filtration has the same barcode in every
/// dimension and over every field.
Graph collapse_edges(const Graph& graph, int threads);

}  // namespace lowstar
