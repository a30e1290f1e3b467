#include <fmt/core.h>

#include <algorithm>

#include "analysis/sections/parts.hpp"
#include "analysis/statistics/power_law.hpp"

namespace lowstar::report {
namespace {

/// The data sets of one family, by ascending size.
using Sweep = std::vector<const Subject*>;

std::vector<Sweep> size_sweeps(const Study& study) {
  std::map<std::string, std::size_t> places;
  std::vector<Sweep> sweeps;
  for (const Subject& subject : study.subjects) {
    if (subject.columns.value_or(0) == 0 || subject.fastest() == nullptr) continue;
    const auto [place, is_new] = places.try_emplace(subject.family, sweeps.size());
    (is_new ? sweeps.emplace_back() : sweeps[place->second]).push_back(&subject);
  }
  for (Sweep& sweep : sweeps) {
    std::stable_sort(sweep.begin(), sweep.end(),
                     [](const Subject* a, const Subject* b) { return a->columns < b->columns; });
  }
  std::erase_if(sweeps,
                [](const Sweep& sweep) { return sweep.front()->columns == sweep.back()->columns; });
  return sweeps;
}

Series time_by_size(const Sweep& sweep, const Contender& contender) {
  Series series{contender.label, contender.style};
  for (const Subject* subject : sweep) {
    if (const Case* one = subject->ranked(contender.label)) {
      series.add(*subject->columns, one->time->median);
      series.add_interval(one->time->low, one->time->high);
    }
  }
  return series;
}

Entry exponent_entry(const Series& series) {
  const std::optional<PowerLaw> law = fit_power_law(series.x, series.y);
  if (!law) return {};
  return {fmt::format("{:.2f}", law->exponent),
          law->standard_error ? fmt::format("±{:.2f}", *law->standard_error) : "from 2 sizes",
          law->exponent};
}

Panel sweep_panel(const Sweep& sweep, const Study& study, const std::vector<Contender>& drawn) {
  Panel panel{sweep.front()->family,
              {"columns", Scale::log, Unit::count},
              {"time", Scale::log, Unit::seconds}};
  for (const Contender& contender : drawn) {
    Series series = time_by_size(sweep, contender);
    if (!series.x.empty()) panel.series.push_back(std::move(series));
  }
  for (const Subject* subject : sweep) {
    for (const PublishedResult* published : published_on(*subject)) {
      if (!published->seconds || !published->columns) continue;
      panel.series.push_back(published_series(*published, *subject, study));
      panel.series.back().add(*published->columns, *published->seconds);
    }
  }
  return panel;
}

}  // namespace

Section size_section(const Study& study) {
  Table table{
      "exponents",
      "Scaling exponents",
      "The k of time ≈ c × columns^k, by least squares on the logarithms, with its standard "
      "error. Linear growth is 1.",
      {{"Family"}}};
  for (const Contender& contender : study.contenders) table.header.push_back(name_entry(contender));
  Figure figure{"sizes", "Time against size",
                "Median times with their confidence intervals, a panel for each family. A line "
                "has no point where its case did not finish."};
  const std::vector<Contender> drawn = study.drawn_contenders();
  for (const Sweep& sweep : size_sweeps(study)) {
    Row& row = table.rows.emplace_back(Row{{sweep.front()->family}});
    for (const Contender& contender : study.contenders) {
      row.push_back(exponent_entry(time_by_size(sweep, contender)));
    }
    figure.panels.push_back(sweep_panel(sweep, study, drawn));
  }
  if (figure.panels.size() == 1) figure.aspect = 0.6;
  Section section{"Size sweeps"};
  table.may_turn = true;
  section.add(std::move(table));
  section.add(std::move(figure));
  return section;
}

}  // namespace lowstar::report
