#pragma once

// The calls of the CUDA runtime that device_memory.cpp makes, on the host. Its streams put off
// everything until somebody waits for it, so a missing wait shows as wrong data.

#include <cstddef>

namespace lowstar::fake_runtime {

inline constexpr std::size_t device_bytes = std::size_t{64} << 20;

std::size_t allocated_bytes();
/// Successful calls of cudaMalloc so far.
int allocations();

}  // namespace lowstar::fake_runtime
