#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "harness/verify/conformance.hpp"
#include "harness/verify/engine_conformance.hpp"

namespace lowstar::cli {

/// A saved input, and the arguments with which `lowstar` runs a failed trial on it again.
struct Replay {
  std::string command;
  std::filesystem::path file;
  std::vector<std::string> options;

  /// As a shell takes it.
  [[nodiscard]] std::string line() const;
};

// These write to `file`, or else to a new file whose name starts with "failure".
Replay save_failure(const ConformanceFailure& failure, std::optional<std::filesystem::path> file);
Replay save_failure(const EngineFailure& failure, std::optional<std::filesystem::path> file);

}  // namespace lowstar::cli
