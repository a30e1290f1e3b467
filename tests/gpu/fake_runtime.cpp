#include "tests/gpu/fake_runtime.hpp"

#include <cuda_runtime_api.h>

#include <cstring>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

struct CUevent_st {
  CUstream_st* stream = nullptr;
  std::size_t operations = 0;  ///< of that stream, before the event
};

struct CUstream_st {
  struct Operation {
    std::function<void()> work;
    CUevent_st awaited = {};
  };

  std::vector<Operation> operations;
  std::size_t done = 0;
};

namespace {

struct FakeDevice {
  std::mutex mutex;
  std::deque<CUstream_st> streams;
  std::deque<CUevent_st> events;
  std::map<void*, std::vector<char>> blocks;
  std::vector<char> pinned;
  int allocations = 0;
  cudaError_t last_error = cudaSuccess;
};

FakeDevice& fake() {
  static FakeDevice device;
  return device;
}

/// What other streams owe comes first, as early as it may.
void reach(CUevent_st event) {
  if (event.stream == nullptr) return;
  CUstream_st& stream = *event.stream;
  for (auto i = stream.done; i < event.operations; ++i) reach(stream.operations[i].awaited);
  for (; stream.done < event.operations; ++stream.done) {
    if (const auto work = std::exchange(stream.operations[stream.done].work, nullptr)) work();
  }
}

template <class Body>
cudaError_t locked(const Body& body) {
  const std::lock_guard lock(fake().mutex);
  body();
  return cudaSuccess;
}

bool is_pinned(const void* memory) {
  const std::vector<char>& pinned = fake().pinned;
  return !std::less<>()(memory, pinned.data()) &&
         std::less<>()(memory, std::to_address(pinned.end()));
}

}  // namespace

std::size_t lowstar::fake_runtime::allocated_bytes() {
  std::size_t total = 0;
  for (const auto& block : fake().blocks) total += block.second.size();
  return total;
}

int lowstar::fake_runtime::allocations() { return fake().allocations; }

// NOLINTBEGIN(readability-*): CUDA names these, and their parameters.

using lowstar::fake_runtime::machine;

cudaError_t cudaDriverGetVersion(int* version) {
  *version = machine.driver_version;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = machine.counting_devices == cudaSuccess ? 1 : 0;
  return machine.counting_devices;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* device, int) {
  std::strcpy(device->name, "Fake");
  device->major = machine.major_capability;
  device->cooperativeLaunch = machine.launches_cooperatively;
  device->totalGlobalMem = lowstar::fake_runtime::device_bytes;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int) {
  if (machine.creating_a_context != cudaSuccess) fake().last_error = machine.creating_a_context;
  return machine.creating_a_context;
}

cudaError_t cudaGetLastError() { return std::exchange(fake().last_error, cudaSuccess); }
const char* cudaGetErrorString(cudaError_t) { return "a fake error"; }

cudaError_t cudaMalloc(void** block, std::size_t bytes) {
  using namespace lowstar::fake_runtime;
  if (allocated_bytes() + bytes > device_bytes) return cudaErrorMemoryAllocation;
  std::vector<char> memory(bytes, 0x5a);
  *block = memory.data();
  fake().blocks[*block] = std::move(memory);
  ++fake().allocations;
  return cudaSuccess;
}

cudaError_t cudaFree(void* block) {
  return fake().blocks.erase(block) == 1 ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaMallocHost(void** memory, std::size_t bytes) {
  if (!fake().pinned.empty()) return cudaErrorInvalidValue;
  fake().pinned.resize(bytes);
  *memory = fake().pinned.data();
  return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned) {
  return locked([&] { *stream = &fake().streams.emplace_back(); });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned) {
  return locked([&] { *event = &fake().events.emplace_back(); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return locked([&] { *event = {stream, stream->operations.size()}; });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return locked([&] { reach(*event); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return locked([&] { reach({stream, stream->operations.size()}); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
  return locked([&] { stream->operations.push_back({nullptr, *event}); });
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  std::function<void()> copy = [=] { std::memcpy(to, from, bytes); };
  if (kind == cudaMemcpyHostToDevice && !is_pinned(from)) {
    copy = [to, staged = std::string(static_cast<const char*>(from), bytes)] {
      std::memcpy(to, staged.data(), staged.size());
    };
  }
  return locked([&] { stream->operations.push_back({std::move(copy)}); });
}

// NOLINTEND(readability-*)
