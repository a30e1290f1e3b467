#include "harness/verify/suite.hpp"

#include <algorithm>

#include "algorithms/base/errors.hpp"
#include "algorithms/base/parallel.hpp"

namespace lowstar {
namespace {

void check_conformance_options(const ConformanceOptions& options) {
  if (options.samples < 0 || options.large_columns < 0 || options.columns < 1 ||
      options.timeout <= 0) {
    throw InputError("the columns and the timeout must be positive, and the samples not negative");
  }
  for (const int threads : options.threads) check_threads(threads, 1);
}

std::vector<Parameters> parameter_variants(const std::vector<ParameterSpec>& specs,
                                           const Parameters& fixed) {
  std::vector<Parameters> variants = {fixed};
  for (const ParameterSpec& spec : specs) {
    std::vector<ParameterValue> values(spec.choices.begin(), spec.choices.end());
    if (std::holds_alternative<bool>(spec.default_value)) values = {false, true};
    for (const ParameterValue& value : values) {
      if (fixed.contains(spec.name) || value == spec.default_value) continue;
      variants.emplace_back(fixed)[spec.name] = value;
    }
  }
  return variants;
}

}  // namespace

Examiner::Examiner(const std::string& name, const Abilities& abilities,
                   const std::vector<ParameterSpec>& specs, const Probe& probe,
                   const ConformanceOptions& options)
    : fields{Field()},
      threads(abilities.threads ? options.threads : std::vector{1}),
      is_on_ranks_(abilities.ranks),
      timeout_(options.timeout) {
  check_conformance_options(options);
  if (abilities.any_field) fields.insert(fields.end(), {Field(3), Field(Field::largest_prime)});
  for (const Parameters& variant : parameter_variants(specs, options.parameters)) {
    // Out of process too, since a probe may start CUDA.
    const auto obstacle = first_failure(1, [&](std::int64_t) -> std::optional<std::string> {
      return probe ? probe(resolve_parameters(specs, variant)) : std::nullopt;
    });
    if (!obstacle) variants.push_back(variant);
    if (obstacle && variants.empty()) {
      throw UnavailableError(name, " cannot run here: ", obstacle->reason);
    }
  }
}

std::optional<FailedCheck> Examiner::first_failure(std::int64_t count, const Check& check) const {
  return is_on_ranks_ ? first_failure_on_ranks(count, check)
                      : first_failure_isolated(count, check, timeout_);
}

std::string Examiner::describe() const {
  std::vector<std::string> primes(fields.size());
  std::vector<std::string> counts(threads.size());
  std::ranges::transform(fields, primes.begin(), [](Field field) { return concat(field.prime()); });
  std::ranges::transform(threads, counts.begin(), [](int count) { return concat(count); });
  return concat(
      "mod ", in_words(primes), "; on ", in_words(counts),
      threads == std::vector{1} ? " thread" : " threads",
      variants.size() > 1 ? concat("; with ", variants.size(), " sets of parameters") : "");
}

std::string Examiner::describe_late(const std::string& input) const {
  return concat(input, " and any larger input: no result after ", timeout_,
                " s, so it is slow there or hangs; a longer timeout tells which");
}

std::string in_words(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 < items.size() ? ", " : " and ";
    text += items[i];
  }
  return text;
}

}  // namespace lowstar
