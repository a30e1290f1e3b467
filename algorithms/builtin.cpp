#include "algorithms/builtin.hpp"

#include "algorithms/cpu/cpu.hpp"
#include "algorithms/distributed/distributed.hpp"
#include "algorithms/rounds/rounds.hpp"

namespace lowstar {

Registry builtin_algorithms() {
  Registry registry;
  registry.add(standard_algorithm());
  registry.add(twist_algorithm());
  registry.add(pms_algorithm());
  registry.add(leftmost_algorithm());
  registry.add(morse_algorithm());
  registry.add(distributed_algorithm());
  return registry;
}

}  // namespace lowstar
