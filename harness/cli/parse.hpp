#pragma once

#include <string>
#include <vector>

#include "harness/cli/command.hpp"

namespace lowstar::cli {

/// Stores the arguments of the command that the line names, and returns that command; or prints
/// the help or the version and returns null. Throws InputError on bad usage.
const Command* parse_command_line(const std::vector<Command>& commands, const std::string& version,
                                  int argc, char** argv);

}  // namespace lowstar::cli
