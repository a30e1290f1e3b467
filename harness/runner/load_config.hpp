#pragma once

#include "harness/config/config.hpp"
#include "harness/config/schema.hpp"
#include "harness/runner/experiment.hpp"

namespace lowstar {

/// `parse_config`, with the config's origin in front of any message.
inline Config load_config(const ConfigText& text, const RunSettings& settings) {
  return at_key(text.origin, [&] {
    return parse_config(text.json, text.folder, std::filesystem::path(text.origin).stem(),
                        settings.plugins);
  });
}

}  // namespace lowstar
