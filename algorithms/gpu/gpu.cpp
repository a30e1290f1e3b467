#include "algorithms/gpu/gpu.hpp"

#include "algorithms/gpu/device.hpp"
#include "algorithms/gpu/reducers.hpp"
#include "algorithms/rounds/rounds.hpp"

namespace lowstar {
namespace {

Algorithm on_the_gpu(Algorithm host_form, Reducer reducer) {
  return {.name = host_form.name + "-gpu",
          .summary = host_form.name + " on an NVIDIA GPU, with the same rounds",
          .citation = std::move(host_form.citation),
          // The threads feed the transfers.
          .abilities = {.threads = true, .rounds = true, .device = true, .dualizes_itself = true},
          .parameters = std::move(host_form.parameters),
          .reduce = std::move(reducer),
          .probe = [](const Parameters& /*parameters*/) { return device_unavailable_reason(); },
          .prepare = create_device_context};
}

}  // namespace

Algorithm leftmost_gpu_algorithm() {
  return on_the_gpu(leftmost_algorithm(), gpu::leftmost_reducer());
}
Algorithm pms_gpu_algorithm() { return on_the_gpu(pms_algorithm(), gpu::pms_reducer()); }
Algorithm morse_gpu_algorithm() { return on_the_gpu(morse_algorithm(), gpu::morse_reducer()); }

}  // namespace lowstar
