#pragma once

#include <string>

namespace lowstar::cli {

/// The release, the plugin interface, and the optional parts that this build has.
std::string version_text();

}  // namespace lowstar::cli
