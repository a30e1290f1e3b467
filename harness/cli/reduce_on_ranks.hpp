#pragma once

#include "harness/cli/reduce_settings.hpp"

namespace lowstar::cli {

/// `lowstar reduce` with `distributed`: each rank loads, reduces and writes only its share.
void reduce_on_ranks(const ReduceSettings& settings, const ChosenReducer& chosen);

}  // namespace lowstar::cli
