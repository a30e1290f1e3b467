#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/records/results.hpp"

// A report needs nothing from a manifest, so a key that is missing or of another type is no error.

namespace lowstar::report {

/// The value as a reader would write it; empty if there is none.
std::string value_text(const Json& object, const char* key);

/// From the first manifest that has the key.
std::string manifest_text(const Results& results, const char* key);

/// The lists under `key` in all manifests: their elements, or each element's `member`.
std::vector<std::string> manifest_list(std::span<const Json> manifests, const char* key,
                                       const char* member = nullptr);

}  // namespace lowstar::report
