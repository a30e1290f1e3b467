#include <fmt/format.h>

#include <algorithm>

#include "analysis/sections/parts.hpp"
#include "analysis/text/quantities.hpp"

namespace lowstar::report {
namespace {

/// The geometric mean of a contender's speed-ups, and its range if every median were at the worst
/// or the best end of its interval.
std::optional<Summary> mean_speed_up(const Study& study, const std::string& label,
                                     const std::string& over) {
  std::vector<double> middle;
  std::vector<double> low;
  std::vector<double> high;
  for (const Subject& subject : study.subjects) {
    const Case* one = subject.ranked(label);
    const Case* base = subject.ranked(over);
    if (one == nullptr || base == nullptr) continue;
    const Summary ours = one->time->cautious();
    const Summary theirs = base->time->cautious();
    middle.push_back(theirs.median / ours.median);
    low.push_back(theirs.low / ours.high);
    high.push_back(theirs.high / ours.low);
  }
  if (middle.empty()) return std::nullopt;
  return Summary{middle.size(), geometric_mean(middle), geometric_mean(low), geometric_mean(high)};
}

bool includes_one(const Summary& ratio) { return ratio.low <= 1 && 1 <= ratio.high; }

Row speed_up_row(const Subject& subject, const Case& base, const std::vector<Contender>& rivals) {
  Row row = {{subject.name}};
  for (const Contender& rival : rivals) {
    const Case* one = subject.find(rival.label);
    if (one == nullptr || !one->is_ranked()) {
      row.push_back(one == nullptr ? Entry{} : status_entry(one->record->status));
    } else {
      row.push_back(
          speed_up_entry(base.time->median / one->time->median, is_tie(*one->time, *base.time)));
    }
  }
  return row;
}

/// An algorithm that was wrong anywhere gets no mean.
Entry mean_entry(const Study& study, const std::string& label, std::size_t data_sets) {
  for (const Subject& subject : study.subjects) {
    const Case* one = subject.find(label);
    if (one != nullptr && one->record->status == Status::mismatch) return outcome_entry(*one);
  }
  const Summary mean = mean_speed_up(study, label, study.baseline).value_or(Summary{});
  Entry entry = speed_up_entry(mean.median, includes_one(mean));
  if (mean.count < data_sets) {
    entry.note +=
        fmt::format("{}on {} of {}", entry.note.empty() ? "" : ", ", mean.count, data_sets);
  }
  return entry;
}

Table speed_up_table(const Study& study) {
  Table table{"speed-ups",
              fmt::format("Speed-up over {}", study.baseline),
              "The baseline's median time over each algorithm's, so more is better. In a tie the "
              "two confidence intervals overlap.",
              {{"Data set"}}};
  std::vector<Contender> rivals;
  for (const Contender& contender : study.contenders) {
    if (contender.label != study.baseline &&
        mean_speed_up(study, contender.label, study.baseline)) {
      rivals.push_back(contender);
      table.header.push_back(name_entry(contender));
    }
  }
  if (rivals.empty()) return table;
  for (const Subject& subject : study.subjects) {
    if (const Case* base = subject.ranked(study.baseline)) {
      table.rows.push_back(speed_up_row(subject, *base, rivals));
    }
  }

  if (const std::size_t left_out = study.subjects.size() - table.rows.size(); left_out > 0) {
    table.caption += fmt::format(" The baseline has no time on {}, left out here.",
                                 count_text(left_out, "data set"));
  }

  Row means = {{"Geometric mean"}};
  for (const Contender& rival : rivals) {
    means.push_back(mean_entry(study, rival.label, table.rows.size()));
  }
  table.rows.insert(table.rows.begin(), std::move(means));
  table.may_turn = true;
  return table;
}

std::vector<const Subject*> solved_subjects(const Study& study) {
  std::vector<const Subject*> solved;
  for (const Subject& subject : study.subjects) {
    if (subject.fastest() != nullptr) solved.push_back(&subject);
  }
  return solved;
}

Figure performance_profile(const Study& study) {
  Figure figure{"profile", "Performance profile",
                "The share of all data sets that an algorithm finishes within a factor of the "
                "fastest (Dolan and Moré). Up and to the left is better; a line that ends below "
                "100% has cases that did not finish. Lines are a hair apart where they coincide."};
  const std::vector<const Subject*> solved = solved_subjects(study);
  Panel panel{"",
              {"time over the fastest", Scale::log},
              {"data sets", Scale::linear, Unit::share, {-0.05, 1.05}}};
  double widest = 2;
  for (const Contender& contender : study.drawn_contenders()) {
    std::vector<double> factors;
    for (const Subject* subject : solved) {
      if (const Case* one = subject->ranked(contender.label)) {
        factors.push_back(one->time->median / subject->fastest()->time->median);
      }
    }
    if (factors.empty()) continue;
    std::sort(factors.begin(), factors.end());
    Series steps{contender.label, contender.style, Shape::steps};
    steps.add(factors.front(), 0);
    for (std::size_t i = 0; i < factors.size(); ++i)
      steps.add(factors[i], (i + 1.0) / solved.size());
    widest = std::max(widest, factors.back());
    panel.series.push_back(std::move(steps));
  }
  // The best come first, and are drawn highest.
  std::ranges::stable_sort(panel.series, {}, [](const Series& steps) {
    return std::pair(-steps.y.back(), geometric_mean(steps.x));
  });
  for (Series& steps : panel.series) steps.add(1.2 * widest, steps.y.back());
  figure.aspect = 0.6;
  if (solved.size() > 1 && panel.series.size() > 1) figure.panels = {std::move(panel)};
  return figure;
}

}  // namespace

Section speed_up_section(const Study& study) {
  Section section{.title = "Speed-ups", .in_terminal = true};
  section.add(speed_up_table(study));
  section.add(performance_profile(study));
  return section;
}

std::optional<Highlight> fastest_highlight(const Study& study) {
  const std::size_t solved = solved_subjects(study).size();
  std::vector<std::string> finishers;
  std::string best;
  for (const Contender& contender : study.contenders) {
    const auto own = mean_speed_up(study, contender.label, contender.label);
    if (!own || own->count < solved) continue;
    if (finishers.empty() || mean_speed_up(study, contender.label, best)->median > 1) {
      best = contender.label;
    }
    finishers.push_back(contender.label);
  }
  if (finishers.size() < 2) return std::nullopt;

  std::erase_if(finishers, [&](const std::string& label) {
    return !includes_one(*mean_speed_up(study, label, best));
  });
  Highlight highlight{best, fmt::format("fastest over {}", count_text(solved, "data set"))};
  if (finishers.size() > 3) {
    highlight.meaning += fmt::format(", in a tie with {} others", finishers.size() - 1);
  } else if (finishers.size() > 1) {
    highlight.value = fmt::format("{}", fmt::join(finishers, " ≈ "));
    highlight.meaning += ", in a tie";
  } else if (const auto mean = mean_speed_up(study, best, study.baseline);
             mean && best != study.baseline) {
    highlight.meaning += fmt::format(", {}× as fast as {}{}", rounded_text(mean->median),
                                     study.baseline, solved > 1 ? " in the geometric mean" : "");
  }
  return highlight;
}

}  // namespace lowstar::report
