#pragma once

#include "harness/runner/experiment.hpp"

namespace lowstar::cli {

/// The last line of standard error, if that is a terminal.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  void show(const Progress& progress);
  void clear();

 private:
  bool is_shown_ = false;
};

}  // namespace lowstar::cli
