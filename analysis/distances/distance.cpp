#include "analysis/distances/distance.hpp"

#include <array>
#include <atomic>
#include <map>

#include "algorithms/base/errors.hpp"
#include "algorithms/base/parallel.hpp"
#include "algorithms/base/spelling.hpp"
#include "analysis/distances/bottleneck.hpp"
#include "analysis/distances/wasserstein.hpp"

namespace lowstar {
namespace {

using diagrams::Point;

/// A diagram, taken apart into what can be matched on its own. Each part is sorted.
struct Parts {
  std::vector<Point> finite;
  /// The finite end, if any, of the bars whose birth, death, or both are infinite.
  std::array<std::vector<double>, 3> infinite;
};

/// Checks the diagrams of one call, which must all run the same way, and takes them apart.
class Intake {
 public:
  explicit Intake(const DistanceOptions& options) : finite_only_(options.finite_only) {
    if (!options.order) return;
    if (options.metric == DiagramMetric::bottleneck) {
      throw InputError("only the wasserstein metric has an order");
    }
    if (!(*options.order >= 1 && *options.order <= DistanceOptions::largest_order)) {
      throw InputError("the order must be from 1 to ", DistanceOptions::largest_order, ", not ",
                       *options.order, "; the bottleneck distance is the limit of high orders");
    }
  }

  Parts operator()(Bars bars, std::string name) {
    name_ = std::move(name);
    Parts parts;
    parts.finite.reserve(bars.size());
    for (const Interval& bar : bars) {
      if (bar.birth == bar.death) continue;
      check(bar);
      if (std::isfinite(bar.birth) && std::isfinite(bar.death)) {
        parts.finite.push_back({bar.birth, bar.death});
      } else if (finite_only_) {
        continue;
      } else if (std::isfinite(bar.death)) {
        parts.infinite[0].push_back(bar.death);
      } else if (std::isfinite(bar.birth)) {
        parts.infinite[1].push_back(bar.birth);
      } else {
        parts.infinite[2].push_back(0);
      }
    }
    std::ranges::sort(parts.finite, {}, &Point::place);
    for (std::vector<double>& ends : parts.infinite) std::ranges::sort(ends);
    return parts;
  }

 private:
  void check(const Interval& bar) {
    const auto text = [](const Interval& one, const std::string& name) {
      return concat("the bar (", one.birth, ", ", one.death, ") of ", name);
    };
    if (std::isnan(bar.birth) || std::isnan(bar.death)) {
      throw InputError(text(bar, name_), " has an end that is NaN");
    }
    if (!first_) first_ = {bar, name_};
    const auto& [first, first_name] = *first_;
    if ((bar.death < bar.birth) == (first.death < first.birth)) return;
    const std::array both = {text(bar, name_), text(first, first_name)};
    const std::size_t falling = bar.death < bar.birth ? 0 : 1;
    throw InputError(both.at(falling), " dies before it is born, unlike ", both.at(1 - falling),
                     "; either all bars run upwards, or all downwards as in superlevel sets");
  }

  bool finite_only_;
  std::string name_;
  std::optional<std::pair<Interval, std::string>> first_;
};

/// The distance over one pair of diagrams, or over those of several dimensions.
class Total {
 public:
  explicit Total(const DistanceOptions& options)
      : metric_(options.metric), order_(options.order.value_or(1)), norm_(order_) {}

  Total& add(const Parts& a, const Parts& b) {
    // Infinite bars of one kind lie on a line, where matching them in order is best.
    for (std::size_t kind = 0; kind < a.infinite.size(); ++kind) {
      const std::vector<double>& ours = a.infinite.at(kind);
      const std::vector<double>& theirs = b.infinite.at(kind);
      if (ours.size() != theirs.size()) norm_.add(diagrams::infinity);
      if (std::isinf(norm_.largest())) return *this;
      for (std::size_t i = 0; i < ours.size(); ++i) norm_.add(std::abs(ours[i] - theirs[i]));
    }
    norm_.add(metric_ == DiagramMetric::bottleneck
                  ? diagrams::bottleneck(a.finite, b.finite, norm_.largest())
                  : diagrams::wasserstein(a.finite, b.finite, order_));
    return *this;
  }

  [[nodiscard]] double value() const {
    return metric_ == DiagramMetric::bottleneck ? norm_.largest() : norm_.value();
  }

 private:
  DiagramMetric metric_;
  double order_;
  diagrams::Norm norm_;
};

}  // namespace

DiagramMetric diagram_metric_named(const std::string& name) {
  if (name == "bottleneck") return DiagramMetric::bottleneck;
  if (name == "wasserstein") return DiagramMetric::wasserstein;
  throw InputError(unknown_name_message("metric", name, {"bottleneck", "wasserstein"}));
}

double diagram_distance(Bars a, Bars b, const DistanceOptions& options) {
  Intake intake(options);
  const Parts first = intake(a, "the first diagram");
  return Total(options).add(first, intake(b, "the second diagram")).value();
}

std::vector<double> diagram_distances(std::span<const Bars> diagrams,
                                      const DistanceOptions& options, int threads,
                                      const PairProgress& progress) {
  check_threads(threads);
  Intake intake(options);
  std::vector<Parts> parts;
  parts.reserve(diagrams.size());
  for (const Bars bars : diagrams) parts.push_back(intake(bars, concat("diagram ", parts.size())));

  const std::int64_t count = std::ssize(parts);
  const std::int64_t pairs = count * (count - 1) / 2;
  std::vector<double> matrix(count * count);
  std::atomic<std::int64_t> done = 0;
  const auto measure = [&](std::int64_t pair, int worker) {
    // Going round the diagrams in a ring, first to each neighbour, meets every pair once.
    const std::int64_t i = pair % count;
    const std::int64_t j = (i + 1 + pair / count) % count;
    matrix[i * count + j] = matrix[j * count + i] =
        Total(options).add(parts[std::min(i, j)], parts[std::max(i, j)]).value();
    if (const std::int64_t now = ++done; progress && worker == 0 && now < pairs)
      progress(now, pairs);
  };
  parallel_tasks(resolve_threads(threads), pairs, measure);
  if (progress) progress(pairs, pairs);
  return matrix;
}

double barcode_distance(const Barcode& a, const Barcode& b, const DistanceOptions& options,
                        std::optional<int> dim) {
  Intake intake(options);
  std::map<int, std::array<std::vector<Interval>, 2>> by_dimension;
  for (const int side : {0, 1}) {
    for (const Bar& bar : side == 0 ? a : b) {
      if (bar.dim == dim.value_or(bar.dim))
        by_dimension[bar.dim].at(side).push_back({bar.birth, bar.death});
    }
  }
  Total total(options);
  for (const auto& entry : by_dimension) {
    const Parts first = intake(entry.second[0], "the first barcode");
    total.add(first, intake(entry.second[1], "the second barcode"));
  }
  return total.value();
}

}  // namespace lowstar
