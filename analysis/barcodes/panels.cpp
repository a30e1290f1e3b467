#include "analysis/barcodes/panels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "analysis/text/quantities.hpp"

namespace lowstar::figures {
namespace {

/// The filtration's values from first to last, with a place past them for infinity.
class ValueRange {
 public:
  explicit ValueRange(const Barcode& bars) {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    bool descends = false;
    for (const Bar& bar : bars) {
      descends = descends || bar.death < bar.birth;
      for (const double end : {bar.birth, bar.death}) {
        if (std::isinf(end)) continue;
        low = std::min(low, end);
        high = std::max(high, end);
      }
    }
    if (low > high) low = high = 0;
    first_ = descends ? high : low;
    span_ = (descends ? -1 : 1) * (high > low ? high - low : std::max(1.0, std::abs(high)));
  }

  [[nodiscard]] double at(double share) const { return first_ + share * span_; }
  [[nodiscard]] double place(double value) const {
    return std::isfinite(value) ? value : at(value * span_ > 0 ? infinite_share : start_share);
  }
  [[nodiscard]] long pixel(double value) const {
    return std::lround(600 * (place(value) - first_) / span_);
  }
  [[nodiscard]] double infinity() const { return at(infinite_share); }
  [[nodiscard]] Axis axis(const std::string& label) const {
    return {.label = label, .limits = {at(start_share), at(infinite_share + 0.05)}};
  }

 private:
  static constexpr double start_share = -0.04;
  static constexpr double infinite_share = 1.1;

  double first_;
  double span_;
};

std::map<int, Barcode> by_dimension(const Barcode& bars) {
  std::map<int, Barcode> groups;
  for (const Bar& bar : bars) groups[bar.dim].push_back(bar);
  return groups;
}

Series dimension_series(int dim, Shape shape) {
  return {fmt::format("H{}", dim), nth_style(dim), shape};
}

}  // namespace

Panel diagram_panel(const std::string& title, const Barcode& bars) {
  const ValueRange range(bars);
  Panel panel{title, range.axis("birth"), range.axis("death")};
  panel.y.infinity_at = range.infinity();
  const std::vector<double> ends = panel.x.limits;
  panel.series = {
      {"", {"#999999"}, Shape::line, ends, ends},
      {"", {"#999999", "", ":"}, Shape::line, ends, {range.infinity(), range.infinity()}}};
  for (const auto& [dim, group] : by_dimension(bars)) {
    Series& points = panel.series.emplace_back(dimension_series(dim, Shape::points));
    std::set<std::pair<long, long>> taken;
    for (const Bar& bar : group) {
      if (taken.emplace(range.pixel(bar.birth), range.pixel(bar.death)).second) {
        points.add(range.place(bar.birth), range.place(bar.death));
      }
    }
  }
  return panel;
}

Panel barcode_panel(const Barcode& bars) {
  constexpr std::size_t most_in_a_dimension = 100;
  const ValueRange range(bars);
  Panel panel{"Barcode", range.axis("filtration value"), {.scale = Scale::rows}};
  panel.x.infinity_at = range.infinity();
  const auto length = [&](const Bar& bar) {
    return std::pair(std::isinf(bar.death),
                     std::abs(range.place(bar.death) - range.place(bar.birth)));
  };

  std::size_t shown = 0;
  for (auto& [dim, group] : by_dimension(bars)) {
    std::stable_sort(group.begin(), group.end(),
                     [&](const Bar& a, const Bar& b) { return length(a) > length(b); });
    group.resize(std::min(group.size(), most_in_a_dimension));
    std::stable_sort(group.begin(), group.end(), [&](const Bar& a, const Bar& b) {
      return range.pixel(a.birth) < range.pixel(b.birth);
    });
    Series spans = dimension_series(dim, Shape::spans);
    for (const Bar& bar : group) {
      spans.y.push_back(static_cast<double>(shown++ + panel.series.size()));
      spans.add_interval(range.place(bar.birth), range.place(bar.death));
    }
    panel.series.push_back(std::move(spans));
  }
  // Room above and below, and more of it for a handful of bars, which would fill the panel.
  const auto rows = static_cast<double>(shown + panel.series.size());
  const double margin = std::max(1 + rows / 50, (25 - rows) / 2);
  panel.y.limits = {rows - 2 + margin, -margin};
  if (shown < bars.size()) {
    panel.title = fmt::format("Longest bars: {} of {}", shown, count_text(std::ssize(bars)));
  }
  return panel;
}

}  // namespace lowstar::figures
