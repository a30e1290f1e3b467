#include "algorithms/builtin.hpp"

#include "algorithms/cpu/cpu.hpp"
#include "algorithms/distributed/distributed.hpp"

namespace lowstar {

Registry builtin_algorithms() {
  Registry registry;
  registry.add(standard_algorithm());
  registry.add(twist_algorithm());
  registry.add(distributed_algorithm());
  return registry;
}

}  // namespace lowstar
