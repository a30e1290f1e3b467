#pragma once

#include <filesystem>
#include <vector>

#include "algorithms/core/registry.hpp"

namespace lowstar {

/// The library's algorithms, the peers that came with `program`, and those of `plugins`, which stay
/// loaded. Throws InputError if a file is no plugin, is of another interface, or repeats a name.
Registry full_registry(const std::vector<std::filesystem::path>& plugins = {},
                       const std::filesystem::path& program = "/proc/self/exe");

}  // namespace lowstar
