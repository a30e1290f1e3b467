#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/records/record.hpp"
#include "datasets/source/source.hpp"

namespace lowstar {

/// One matrix of an experiment.
struct Dataset {
  std::string name;
  std::string family;               ///< the name without the settings that only change the size
  std::string key;                  ///< of the config's entry that gave it, such as "datasets[2]"
  Json recipe;                      ///< one value a key, with the catalogue's settings filled in
  std::filesystem::path file = {};  ///< absolute; empty for a generator
  std::optional<std::string> missing = {};  ///< why there is no file on this machine
};

/// Writes out the sweeps of a list that fits the schema, and names the results apart.
std::vector<Dataset> parse_datasets(const Json& entries, const std::filesystem::path& folder);

/// Leaves the threshold open if the recipe asks for a number of columns.
Source source_of(const Json& recipe, const std::filesystem::path& file);

}  // namespace lowstar
