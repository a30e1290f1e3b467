#pragma once

#include <string_view>

namespace lowstar {

/// experiment.schema.json. Configs are checked against this very text, so editors and the parser
/// cannot drift apart.
std::string_view experiment_schema_text();

}  // namespace lowstar
