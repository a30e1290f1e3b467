#include "algorithms/core/registry.hpp"

#include <algorithm>

#include "algorithms/core/errors.hpp"
#include "algorithms/core/spelling.hpp"

namespace lowstar {

void Registry::add(Algorithm algorithm) {
  if (algorithm.name.empty()) throw InputError("an algorithm needs a name");
  if (contains(algorithm.name)) {
    throw InputError("there already is an algorithm named '", algorithm.name, "'");
  }
  if (!algorithm.reduce) throw InputError("algorithm '", algorithm.name, "' has no reducer");
  algorithms_.push_back(std::move(algorithm));
}

const Algorithm& Registry::at(std::string_view name) const {
  for (const Algorithm& algorithm : algorithms_) {
    if (algorithm.name == name) return algorithm;
  }
  throw InputError(unknown_name_message("algorithm", name, names()));
}

bool Registry::contains(std::string_view name) const {
  return std::any_of(begin(), end(), [name](const Algorithm& each) { return each.name == name; });
}

std::vector<std::string> Registry::names() const {
  std::vector<std::string> all;
  for (const Algorithm& algorithm : algorithms_) all.push_back(algorithm.name);
  return all;
}

}  // namespace lowstar
