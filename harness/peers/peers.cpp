#include "harness/peers/peers.hpp"

namespace lowstar {

void add_peers(Registry& /*registry*/) {}

}  // namespace lowstar
