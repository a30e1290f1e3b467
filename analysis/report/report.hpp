#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lowstar {

struct ReportOptions {
  /// The algorithm that speed-ups refer to. If empty: the config's "baseline", or else the first
  /// algorithm that finished on the most data sets.
  std::string baseline = {};
  bool figures = true;
};

struct WrittenReport {
  std::filesystem::path page;         ///< report.html
  std::string summary;                ///< the main tables, for standard output
  std::vector<std::string> warnings;  ///< for standard error, such as why figures are missing
  bool has_failures = false;          ///< some case is neither ok, stopped early nor skipped
};

/// Merges the records of `folders`, and writes report.html, tables/ and figures/ into `out`.
/// Throws InputError if a folder holds no readable records, or the baseline asked for is not there.
WrittenReport write_report(const std::vector<std::filesystem::path>& folders,
                           const std::filesystem::path& out, const ReportOptions& options = {});

}  // namespace lowstar
