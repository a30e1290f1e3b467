#pragma once

// The calls of the CUDA runtime that device.cu and device_memory.cpp make, on the host. Its streams
// put off everything until somebody waits for it, so a missing wait shows as wrong data.

#include <cuda_runtime_api.h>

#include <cstddef>

namespace lowstar::fake_runtime {

inline constexpr std::size_t device_bytes = std::size_t{64} << 20;

/// What the driver answers.
struct Machine {
  int driver_version = CUDART_VERSION;
  cudaError_t counting_devices = cudaSuccess;
  int major_capability = 9;
  bool launches_cooperatively = true;
  cudaError_t creating_a_context = cudaSuccess;
};

inline Machine machine;

std::size_t allocated_bytes();
/// Successful calls of cudaMalloc so far.
int allocations();

}  // namespace lowstar::fake_runtime
