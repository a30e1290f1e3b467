#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "algorithms/core/algorithm.hpp"

namespace lowstar {

/// Algorithms by name, in the order of their registration. References stay valid.
class Registry {
 public:
  /// Throws InputError if the name is empty or taken, or there is no reducer.
  void add(Algorithm algorithm);

  /// Throws InputError, with the nearest name, if there is none of this one.
  [[nodiscard]] const Algorithm& at(std::string_view name) const;
  [[nodiscard]] bool contains(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> names() const;

  [[nodiscard]] auto begin() const { return algorithms_.begin(); }
  [[nodiscard]] auto end() const { return algorithms_.end(); }

 private:
  std::deque<Algorithm> algorithms_;
};

}  // namespace lowstar
