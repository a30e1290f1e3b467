#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "harness/config/config.hpp"
#include "harness/runner/experiment.hpp"

namespace lowstar {

/// The length of a digest in an id or a file name.
inline constexpr std::size_t name_digits = 20;

/// Its names in the cache are digests of all that its contents depend on.
struct PlannedMatrix {
  const Dataset* dataset;
  std::string matrix_name;
  std::string reference_name;
  std::string barcode;  ///< the file in the results folder, if one is wanted
};

struct PlannedCase {
  /// A digest of all that the record depends on, so that no stale one is ever taken for it.
  std::string id;
  std::size_t matrix;  ///< in Plan::matrices
  const Contender* contender;
};

using FileTimes = std::map<std::filesystem::path, std::filesystem::file_time_type>;

/// Points into its Config.
struct Plan {
  std::string binary;  ///< the worker program's digest
  std::vector<PlannedMatrix> matrices = {};
  std::vector<PlannedCase> cases = {};  ///< in the config's order
  FileTimes code_files = {};  ///< the program, plugins and scripts, as they were when digested
};

Plan make_plan(const Config& config, const std::filesystem::path& worker,
               const std::string& hardware);

/// Throws Error if code was rebuilt since the plan was made, so that its ids no longer describe it.
void check_code_is_unchanged(const Plan& plan);

/// The places in the config's order of one shard's cases, shuffled. They depend on nothing else,
/// so every machine deals the same shards.
std::vector<std::size_t> shuffled_share(const Config& config, Shard shard);

/// The "algorithm", "settings" and "plugins" of a job.
Json job_for(const Config& config, const Contender& contender);

}  // namespace lowstar
