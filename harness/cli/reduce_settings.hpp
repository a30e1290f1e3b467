#pragma once

#include <filesystem>
#include <optional>

#include "harness/cli/input.hpp"
#include "harness/cli/reducer.hpp"

namespace lowstar::cli {

/// What `lowstar reduce` was asked to do.
struct ReduceSettings {
  InputSettings input;
  ReducerSettings reducer;
  int repeat = 1;
  std::optional<std::filesystem::path> lows;
  std::optional<std::filesystem::path> pairs;
  bool count_work = false;
  bool wide_indices = false;
  bool json = false;
};

}  // namespace lowstar::cli
