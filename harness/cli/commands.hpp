#pragma once

#include "harness/cli/command.hpp"

namespace lowstar::cli {

// One file each; main.cpp has the table.
Command run_command();
Command schema_command();
Command worker_command();
Command list_command();
Command build_command();
Command reduce_command();
Command barcode_command();
Command check_command();
Command conform_command();
Command fetch_files_command();
Command report_command();
Command compare_command();
Command distance_command();

}  // namespace lowstar::cli
