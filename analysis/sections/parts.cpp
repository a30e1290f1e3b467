#include "analysis/sections/parts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/records/lines.hpp"

namespace lowstar::report {

Entry name_entry(const Contender& contender) {
  return {.text = contender.label, .colour = contender.style.colour};
}

Entry status_entry(Status status) {
  Entry entry{std::string(status_name(status))};
  std::replace(entry.text.begin(), entry.text.end(), '_', ' ');
  if (status != Status::ok) entry.tone = is_failure(status) ? Tone::failure : Tone::muted;
  return entry;
}

Entry outcome_entry(const Case& one) {
  if (one.is_ranked()) return tables::time_entry(*one.time);
  Entry entry = status_entry(one.record->status);
  if (one.time) entry.note = tables::time_entry(*one.time).text;
  return entry;
}

Entry speed_up_entry(double ratio, bool is_tied) {
  Entry entry = tables::ratio_entry(ratio);
  return is_tied ? Entry{entry.text, "tie", ratio, Tone::muted} : entry;
}

void for_each_case(const Subject& subject, const std::vector<Contender>& contenders,
                   const std::function<void(const Contender&, const Case&)>& visit) {
  for (const Contender& contender : contenders) {
    if (const Case* one = subject.find(contender.label)) visit(contender, *one);
  }
}

void for_each_case(
    const Study& study,
    const std::function<void(const Subject&, const Contender&, const Case&)>& visit) {
  for (const Subject& subject : study.subjects) {
    for_each_case(subject, study.contenders, [&](const Contender& contender, const Case& one) {
      visit(subject, contender, one);
    });
  }
}

Axis row_axis(const std::vector<std::string>& names) {
  Axis axis{.scale = Scale::rows};
  for (const std::string& name : names) {
    axis.ticks.push_back({static_cast<double>(axis.ticks.size()), name});
  }
  return axis;
}

std::string error_text(double error) {
  std::string text = fmt::format("{:.0e}", error);
  if (text[text.size() - 2] == '0') text.erase(text.size() - 2, 1);
  return std::stod(text) == error ? text : fmt::format("{}", error);
}

std::vector<const PublishedResult*> published_on(const Subject& subject) {
  std::map<std::pair<std::string, std::string>, const PublishedResult*> distinct;
  for (const auto& [label, one] : subject.cases) {
    for (const PublishedResult& result : one.record->published) {
      distinct.try_emplace({result.algorithm, result.source}, &result);
    }
  }
  std::vector<const PublishedResult*> results;
  results.reserve(distinct.size());
  for (const auto& [key, result] : distinct) results.push_back(result);
  return results;
}

bool is_counterpart(const PublishedResult& published, const Record& record) {
  if (record.status == Status::stopped_early || record.algorithm_settings.contains("max_rounds") ||
      record.algorithm_settings.contains("time_budget")) {
    return false;
  }
  return published.algorithm == record.algorithm ||
         published.algorithm == record.algorithm + "-gpu";
}

Series published_series(const PublishedResult& published, const Subject& subject,
                        const Study& study) {
  Series series{fmt::format("{}, published ({})", published.algorithm, published.hardware),
                {.marker = "o"},
                Shape::rings};
  bool has_line = false;
  for_each_case(subject, study.contenders, [&](const Contender& contender, const Case& one) {
    // The colour of a line that is there to compare with, if any is.
    if (is_counterpart(published, *one.record) && (one.time || !has_line)) {
      series.style = contender.style;
      has_line = one.time.has_value();
    }
  });
  return series;
}

}  // namespace lowstar::report
