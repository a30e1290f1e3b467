#pragma once

#include <cstdint>

namespace lowstar {

/// What one worker process may use.
struct Limits {
  double seconds = 0;
  std::int64_t bytes = 0;
};

}  // namespace lowstar
