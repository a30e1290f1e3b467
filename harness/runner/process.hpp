#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/config/limits.hpp"

namespace lowstar {

struct ProcessEnd {
  enum class Cause { exited, signalled, out_of_time, out_of_memory };
  Cause cause = Cause::exited;
  int number = 0;               ///< the exit status or the signal
  std::int64_t peak_bytes = 0;  ///< the most that was seen, its descendants included
  std::string last_errors;      ///< the end of its standard error
};

struct Supervision {
  Limits limits;
  /// A launcher is asked to end, so that it can end its ranks on other machines.
  bool is_launcher = false;
  /// Gets each line of standard output, and the peak of memory so far.
  std::function<void(std::string_view line, std::int64_t peak_bytes)> on_line;
};

/// Runs a program within its limits. However this returns or throws (Interrupted, for one), the
/// program and its descendants have been ended.
ProcessEnd supervise(const std::vector<std::string>& command, const Supervision& supervision);

/// The file that a shell would run for this name.
std::optional<std::filesystem::path> find_program(const std::string& name);

}  // namespace lowstar
