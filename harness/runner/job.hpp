#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/records/record.hpp"
#include "harness/config/limits.hpp"

namespace lowstar {

struct JobFailure {
  Status status = Status::crashed;
  std::string reason;
  bool is_bad_input = false;
};

struct JobResult {
  std::optional<JobFailure> failure;
  std::optional<Record> record;  ///< the last that the worker sent, even if it failed later
  std::string curve;
  std::string last_errors;
  std::int64_t peak_bytes = 0;
};

std::string memory_limit_reason(const Limits& limits);

/// The supervisor's end of protocol.hpp.
struct Workers {
  std::filesystem::path program;
  std::function<void(const std::string&)> notify;

  /// Runs the job in a fresh process, under `launcher` if that is not empty.
  [[nodiscard]] JobResult run(const Json& job, const Limits& limits,
                              std::vector<std::string> launcher = {}) const;
};

}  // namespace lowstar
