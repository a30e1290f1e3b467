#include "harness/cli/reduce_summary.hpp"

#include <fmt/format.h>

#include <iostream>

#include "analysis/records/record.hpp"

namespace lowstar::cli {
namespace {

Json phases_json(const std::vector<Phase>& phases) {
  Json object = Json::object();
  for (const Phase& phase : phases) object[phase.name] = phase.seconds;
  return object;
}

/// JSON has no infinity, so an unbounded value is null.
Json certainty_json(const Certainty& certainty) {
  return {{certainty.is_exact_below ? "exact_below" : "exact_above", certainty.value},
          {"of_dual", certainty.is_dual},
          {"final_prefix", certainty.guarantee.final_prefix},
          {"open_columns", certainty.guarantee.open_columns},
          {"l1_error_bound", certainty.guarantee.l1_error_bound}};
}

Json summary_json(const ReduceSummary& summary) {
  const Reduction& last = summary.last;
  Json object = {{"algorithm", summary.algorithm},
                 {"columns", summary.columns},
                 {"nonzeros", summary.nonzeros},
                 {"pairs", summary.pairing.pairs},
                 {"essential", summary.pairing.essential},
                 {"rounds", last.rounds ? Json(*last.rounds) : Json()},
                 {"complete", last.complete},
                 {"seconds", summary.seconds},
                 {"threads", summary.threads},
                 {"phases", phases_json(last.phases)},
                 {"untimed_phases", phases_json(summary.untimed_phases)},
                 {"details", last.details}};
  if (last.work) {
    object["work"] = {{"additions", last.work->additions},
                      {"entries_touched", last.work->entries_touched},
                      {"peak_fill", last.work->peak_fill}};
  }
  if (last.peak_device_bytes) object["peak_device_bytes"] = *last.peak_device_bytes;
  if (summary.certainty) object["guarantee"] = certainty_json(*summary.certainty);
  return object;
}

std::string plain_text(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number_float()) return fmt::format("{:.4g}", value.get<double>());
  if (!value.is_structured()) return value.dump();
  std::vector<std::string> parts;
  for (const auto& item : value.items()) {
    parts.push_back((value.is_object() ? item.key() + " " : "") + plain_text(item.value()));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

void print_summary(const ReduceSummary& summary, bool as_json) {
  Json object = summary_json(summary);
  if (as_json) {
    std::cout << object.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
    return;
  }
  if (summary.certainty) object["guarantee"] = describe(*summary.certainty);
  for (const auto& item : object.items()) {
    if (item.value().empty()) continue;
    std::cout << fmt::format("{:15} {}\n", item.key(), plain_text(item.value()));
  }
}

}  // namespace lowstar::cli
