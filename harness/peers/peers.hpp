#pragma once

#include "algorithms/core/registry.hpp"

namespace lowstar {

/// Adds the algorithms that run other people's code: `external`, and `phat-*`.
void add_peers(Registry& registry);

}  // namespace lowstar
