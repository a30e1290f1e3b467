#include <fmt/core.h>

#include <algorithm>

#include "analysis/sections/parts.hpp"
#include "analysis/text/quantities.hpp"

namespace lowstar::report {
namespace {

Row runtime_row(const Subject& subject, const Study& study) {
  Row row = {{subject.name}, tables::count_entry(subject.columns)};
  const Case* fastest = subject.fastest();
  std::vector<std::size_t> leaders;
  for (const Contender& contender : study.contenders) {
    const Case* one = subject.find(contender.label);
    if (one != nullptr && one->is_ranked() && is_tie(*one->time, *fastest->time)) {
      leaders.push_back(row.size());
    }
    row.push_back(one == nullptr ? Entry{} : outcome_entry(*one));
  }
  for (const std::size_t column : leaders) {
    row[column].tone = leaders.size() == 1 ? Tone::best : Tone::tie;
  }
  return row;
}

Table runtime_table(const Study& study) {
  Table table{
      "runtime", "Reduction time",
      fmt::format(
          "Medians on {}, with a 95% confidence interval, or the range of under six samples. "
          "The fastest on each data set is marked; ≈ is a tie for first place, inside the noise.",
          study.hardware),
      tables::headings({"Data set", "Columns"})};
  for (const Contender& contender : study.contenders) table.header.push_back(name_entry(contender));
  for (const Subject& subject : study.subjects) table.rows.push_back(runtime_row(subject, study));
  table.may_turn = true;
  return table;
}

Panel ranking_panel(const Subject& subject, const Study& study,
                    const std::vector<Contender>& contenders) {
  std::vector<std::pair<const Contender*, Summary>> ranking;
  for_each_case(subject, contenders, [&](const Contender& contender, const Case& one) {
    if (one.is_ranked()) ranking.emplace_back(&contender, *one.time);
  });
  std::stable_sort(ranking.begin(), ranking.end(),
                   [](const auto& a, const auto& b) { return a.second.median < b.second.median; });

  Panel panel{subject.name, {"time", Scale::log, Unit::seconds}, {}};
  std::vector<std::string> names;
  for (const auto& [contender, time] : ranking) {
    Series point{"", contender->style, Shape::points};
    point.add(time.median, names.size());
    point.add_interval(time.low, time.high);
    point.notes = {duration_text(time.median)};
    panel.series.push_back(std::move(point));
    names.push_back(contender->label);
  }
  for_each_case(subject, study.contenders, [&](const Contender& contender, const Case& one) {
    if (!is_failure(one.record->status) || names.size() >= Study::most_drawn) return;
    panel.remarks.push_back({static_cast<double>(names.size()), outcome_entry(one).text});
    names.push_back(contender.label);
  });
  panel.y = row_axis(names);
  return panel;
}

}  // namespace

Section runtime_section(const Study& study) {
  Section section{.title = "Runtime", .in_terminal = true};
  section.add(runtime_table(study));

  Figure figure{"runtime", "From fastest to slowest",
                "The largest matrix of each family. Whiskers are confidence intervals."};
  figure.columns = 2;
  const std::vector<Contender> contenders = study.drawn_contenders();
  for (const Subject* subject : study.largest([](const Case& one) { return one.is_ranked(); })) {
    figure.panels.push_back(ranking_panel(*subject, study, contenders));
  }
  section.add(std::move(figure));
  return section;
}

}  // namespace lowstar::report
