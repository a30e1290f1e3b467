#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "harness/runner/job.hpp"
#include "harness/runner/plan.hpp"

namespace lowstar {

/// A matrix and its reference pairing as workers find them, or why they cannot.
struct PreparedMatrix {
  std::optional<std::string> obstacle;
  std::filesystem::path matrix_file;
  std::filesystem::path reference_file;
  Json facts = Json::object();  ///< of the matrix, if it was built
  std::string reference_origin;
};

/// Builds each matrix and its reference once, each in a worker of its own.
class MatrixCache {
 public:
  MatrixCache(const std::filesystem::path& folder, const Config& config, Workers workers);

  /// Throws InputError if the data is bad or the cache cannot be written.
  [[nodiscard]] PreparedMatrix prepare(const PlannedMatrix& planned) const;

  /// Removes the matrices and references that the plan does not name, and half-written ones.
  void prune(const Plan& plan) const;

 private:
  [[nodiscard]] std::optional<std::string> build(const Dataset& dataset,
                                                 const PreparedMatrix& target) const;
  [[nodiscard]] std::optional<std::string> find_reference(const Dataset& dataset,
                                                          const PreparedMatrix& target) const;
  [[nodiscard]] std::optional<std::string> run(const Dataset& dataset, const Json& job,
                                               const Limits& limits) const;

  std::filesystem::path folder_;
  const Config& config_;
  Workers workers_;
};

/// Writes the barcode of the reference pairing as CSV.
void save_barcode(const PreparedMatrix& matrix, const std::filesystem::path& file);

}  // namespace lowstar
