#pragma once

#include "harness/cli/command.hpp"

namespace lowstar::cli {

// One file each; main.cpp has the table.
Command list_command();

}  // namespace lowstar::cli
