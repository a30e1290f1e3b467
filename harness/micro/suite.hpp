#pragma once

#include <optional>
#include <string>
#include <vector>

#include "datasets/source/source.hpp"

namespace lowstar {

/// One of the ten matrices of harness/experiments/suite.json.
struct SuiteMatrix {
  std::string name;
  bool is_rips;
  Source source;  ///< with a path below $LOWSTAR_DATA, unless it is generated

  /// Nothing if its file is not there.
  [[nodiscard]] std::optional<BoundaryMatrix> load() const;
};

const std::vector<SuiteMatrix>& suite_matrices();
const SuiteMatrix& suite_matrix(const std::string& name);

}  // namespace lowstar
