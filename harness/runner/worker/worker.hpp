#pragma once

#include <string>

namespace lowstar {

/// The whole life of a worker process: does the job of protocol.hpp, and reports even its own
/// failure as a reply. Takes over standard output.
void run_worker(const std::string& job);

}  // namespace lowstar
