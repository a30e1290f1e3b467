#pragma once

#include <filesystem>
#include <vector>

#include "algorithms/core/registry.hpp"

namespace lowstar {

/// The library's algorithms, the peers, and those of `plugins`, which stay loaded. Throws
/// InputError if a file is no plugin, was built for another interface, or repeats a name.
Registry full_registry(const std::vector<std::filesystem::path>& plugins = {});

}  // namespace lowstar
