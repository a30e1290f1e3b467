#include "algorithms/base/errors.hpp"
#include "algorithms/base/parallel.hpp"
#include "analysis/distances/distance.hpp"
#include "harness/python/bindings.hpp"
#include "harness/python/task.hpp"

namespace lowstar::python {
namespace {

/// An (n, 2) array.
using BarArray = InputArray<double>;

Bars as_bars(const BarArray& array) {
  return {reinterpret_cast<const Interval*>(array.data()), array.size() / 2};
}

double one_distance(const BarArray& a, const BarArray& b, const DistanceOptions& options) {
  const bool is_quick = as_bars(a).size() + as_bars(b).size() <= 1000;
  return without_gil(is_quick, [&] { return diagram_distance(as_bars(a), as_bars(b), options); });
}

nb::object all_distances(const std::vector<BarArray>& arrays, const DistanceOptions& options,
                         int threads, std::optional<bool> shows_progress) {
  check_threads(threads);
  std::vector<Bars> diagrams;
  diagrams.reserve(arrays.size());
  for (const BarArray& array : arrays) diagrams.push_back(as_bars(array));
  Progress progress{shows_progress};
  const auto count = [&](std::int64_t done, std::int64_t pairs) {
    progress.done = done;
    progress.total = pairs;
  };
  return to_numpy(interruptibly(
      [&] { return diagram_distances(diagrams, options, threads, count); }, progress));
}

}  // namespace

void bind_distances(nb::module_& module) {
  nb::class_<DistanceOptions>(module, "DistanceOptions")
      .def(
          "__init__",
          [](DistanceOptions* self, const std::string& metric, std::optional<double> order,
             bool finite_only) {
            new (self) DistanceOptions{diagram_metric_named(metric), order, finite_only};
          },
          nb::arg(), nb::arg().none(), nb::arg());
  module.def("distance", one_distance);
  module.def("distances", all_distances, nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
}

}  // namespace lowstar::python
