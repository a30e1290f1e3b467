#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "harness/runner/job.hpp"
#include "harness/runner/matrix_cache.hpp"
#include "harness/runner/plan.hpp"

namespace lowstar {

struct FinishedCase {
  Record record;
  std::string curve = {};  ///< its lines of curves.csv
};

/// Turns a case into a record, whatever its worker does.
class CaseRunner {
 public:
  CaseRunner(const Config& config, Workers workers, std::string hardware);

  FinishedCase run(const PlannedCase& planned, const Dataset& dataset,
                   const PreparedMatrix& matrix);

  /// After a timeout, the algorithm is spared the larger matrices of that family.
  void learn_from(const Record& record);

 private:
  [[nodiscard]] Record blank_record(const PlannedCase& planned, const Dataset& dataset,
                                    const PreparedMatrix& matrix) const;
  [[nodiscard]] std::optional<std::string> reason_to_skip(const Record& record,
                                                          const Contender& contender) const;
  [[nodiscard]] FinishedCase run_worker_for(const Record& blank, const Contender& contender,
                                            const PreparedMatrix& matrix) const;

  const Config& config_;
  Workers workers_;
  std::string hardware_;
  /// By family and label: the smallest size that timed out.
  std::map<std::pair<std::string, std::string>, std::int64_t> timed_out_columns_;
};

}  // namespace lowstar
