#pragma once

#include "algorithms/distributed/share.hpp"
#include "datasets/complexes/budget.hpp"
#include "datasets/complexes/recipe.hpp"

namespace lowstar {

/// This rank's share of the matrix that `flag_filtration` builds, from a graph that every rank has.
/// Throws OverBudget before it allocates too much.
MatrixShare flag_share(Team& team, Graph graph, const RipsRecipe& recipe, const Budget& budget);

}  // namespace lowstar
