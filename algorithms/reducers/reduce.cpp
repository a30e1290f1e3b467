#include "algorithms/reducers/reduce.hpp"

#include <chrono>

#include "algorithms/base/errors.hpp"
#include "algorithms/base/parallel.hpp"
#include "algorithms/matrix/dualize.hpp"

namespace lowstar {
namespace {

/// A plugin's lows are about to be used as indices.
void check_lows_are_rows(const Algorithm& algorithm, const Lows& lows, std::int64_t columns) {
  if (lows.size() != columns) {
    throw WrongLowsError(algorithm.name, " returned ", lows.size(), " lows for ", columns,
                         " columns");
  }
  lows.visit([&]<class Index>(const Buffer<Index>& buffer) {
    // A first pass without branches, since one with them costs a tenth of the fastest reductions.
    const auto end = static_cast<Index>(columns);
    int any_wrong = 0;
#pragma omp simd reduction(| : any_wrong)
    for (Index j = 0; j < end; ++j) any_wrong |= int{buffer[j] < none} | int{buffer[j] >= end};
    for (Index j = 0; any_wrong != 0 && j < end; ++j) {
      if (buffer[j] < none || buffer[j] >= end) {
        throw WrongLowsError(algorithm.name, " gave column ", j, " the low ", buffer[j],
                             ", which is no row");
      }
    }
  });
}

Reduction reduce_dual(const Algorithm& algorithm, const BoundaryMatrix& matrix, Run& run) {
  Lows dual_lows;
  if (algorithm.abilities.dualizes_itself) {
    dual_lows = algorithm.reduce(matrix, run);
  } else {
    run.begin_phase("dualize");
    const BoundaryMatrix dual = dualize(matrix, run.threads());
    run.begin_phase("");
    dual_lows = algorithm.reduce(dual, run);
  }
  run.begin_phase("dualize");
  // Ranks other than the first hold no lows.
  if (!algorithm.abilities.ranks) check_lows_are_rows(algorithm, dual_lows, matrix.columns());
  Lows lows = mirror_lows(dual_lows, run.is_complete(), run.threads());
  Reduction result = std::move(run).finish(std::move(lows));
  if (!result.complete) result.dual_lows = std::move(dual_lows);
  return result;
}

}  // namespace

std::optional<std::string> unavailable_reason(const Algorithm& algorithm,
                                              const Parameters& parameters) {
  if (!algorithm.probe) return std::nullopt;
  return algorithm.probe(resolve_parameters(algorithm.parameters, parameters));
}

void check_options(const Algorithm& algorithm, const ReduceOptions& options, Field field) {
  resolve_parameters(algorithm.parameters, options.parameters);
  check_threads(options.threads);
  if (!field.is_binary() && !algorithm.abilities.any_field) {
    throw InputError(algorithm.name, " works mod 2 only, not mod ", field.prime());
  }
  if (!algorithm.abilities.rounds &&
      (options.max_rounds || options.time_budget || options.observer)) {
    throw InputError(algorithm.name,
                     " has no rounds, so it cannot stop early; leftmost, pms and morse have");
  }
  if (options.max_rounds && *options.max_rounds < 0) {
    throw InputError("the number of rounds cannot be negative");
  }
  if (options.time_budget && !(*options.time_budget >= 0)) {
    throw InputError("the time budget must be a number of seconds, 0 or more");
  }
}

double prepare(const Algorithm& algorithm) {
  const auto start = std::chrono::steady_clock::now();
  if (algorithm.prepare) algorithm.prepare();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Reduction reduce(const Algorithm& algorithm, const BoundaryMatrix& matrix,
                 const ReduceOptions& options) {
  check_options(algorithm, options, matrix.field());
  if (const auto reason = unavailable_reason(algorithm, options.parameters)) {
    throw UnavailableError(algorithm.name, " cannot run here: ", *reason);
  }
  prepare(algorithm);

  ReduceOptions resolved = options;
  resolved.parameters = resolve_parameters(algorithm.parameters, options.parameters);
  const bool is_small = matrix.columns() <= small_matrix_columns;
  if (resolved.threads == 0) resolved.threads = is_small ? 1 : available_threads();

  Run run(std::move(resolved));
  Reduction result;
  if (options.dualize) {
    result = reduce_dual(algorithm, matrix, run);
  } else {
    Lows lows = algorithm.reduce(matrix, run);
    result = std::move(run).finish(std::move(lows));
    if (!algorithm.abilities.ranks) check_lows_are_rows(algorithm, result.lows, matrix.columns());
  }
  if (algorithm.abilities.rounds && !result.rounds) result.rounds = 0;
  return result;
}

}  // namespace lowstar
