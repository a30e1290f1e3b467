#pragma once

#include <functional>
#include <optional>
#include <vector>

namespace lowstar {

/// When to stop repeating. With `min` equal to `max`, nothing else does.
struct SamplingRule {
  int min = 1;
  int max = 1;
  double spread = 0;          ///< as in Summary
  double budget_seconds = 0;  ///< after which no repeat starts once there are `min`
  double seconds_left = 0;    ///< no repeat starts that is likely to end later
  /// If not given: one run, which counts as a sample if it is too long for warmth to matter.
  std::optional<int> warmup = {};
};

/// Times `run`, which returns its own reading of the clock, through Google Benchmark. The samples
/// are those of the last runs. In an MPI job every rank calls this, and rank 0 decides.
std::vector<double> take_samples(const SamplingRule& rule, const std::function<double()>& run);

/// Rank 0's opinion, once every rank has come here.
bool first_rank_says(bool opinion);

}  // namespace lowstar
