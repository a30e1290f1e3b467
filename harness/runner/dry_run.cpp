#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "algorithms/core/reduce.hpp"
#include "analysis/text/escape.hpp"
#include "harness/runner/experiment.hpp"
#include "harness/runner/load_config.hpp"
#include "harness/runner/plan.hpp"

namespace lowstar {
namespace {

struct Forecast {
  ComplexSize size;
  std::string note;
};

Forecast forecast_for(const Dataset& dataset, const Config& config) {
  if (dataset.missing) return {{}, "skipped: " + *dataset.missing};
  const BuildContext context{.memory_limit = config.preparation_limits.bytes};
  Source source = source_of(dataset.recipe, dataset.file);
  const Data data = load_data(source, context);
  Forecast forecast;
  if (dataset.recipe.contains("columns")) {
    source.options.threshold =
        threshold_for_columns(data, source.options, dataset.recipe["columns"], context);
    forecast.note = fmt::format("threshold {:.6g}", *source.options.threshold);
  }
  forecast.size = estimate_size(data, source.options, context);
  if (forecast.size.bytes > static_cast<double>(config.case_limits.bytes)) {
    forecast.note += forecast.note.empty() ? "" : "; ";
    forecast.note += "likely over the memory limit";
  }
  return forecast;
}

std::optional<std::string> why_unavailable(const Contender& contender, const Config& config) {
  const Algorithm& algorithm = config.registry.at(contender.algorithm);
  return unavailable_reason(algorithm, reduce_options_of(algorithm, contender.resolved).parameters);
}

template <class Item>
std::size_t widest(const std::vector<Item>& items, std::string Item::*name, std::size_t least) {
  for (const Item& item : items) least = std::max(least, character_count(printable(item.*name)));
  return least;
}

}  // namespace

std::string describe_experiment(const ConfigText& text, const RunSettings& settings) {
  const Config config = load_config(text, settings);
  std::vector<std::size_t> share = shuffled_share(config, settings.shard);
  std::sort(share.begin(), share.end());

  const std::size_t dataset_width = widest(config.datasets, &Dataset::name, 8);
  const std::size_t label_width = widest(config.contenders, &Contender::label, 9);
  std::string table;
  const auto add_row = [&](const std::string& dataset, const std::string& label,
                           const std::string& columns, const std::string& nonzeros,
                           const std::string& memory, const std::string& note) {
    table += fmt::format("{:{}}  {:{}}  {:>12}  {:>12}  {:>10}{}{}\n", printable(dataset),
                         dataset_width, printable(label), label_width, columns, nonzeros, memory,
                         note.empty() ? "" : "  ", printable(note));
  };
  add_row("data set", "algorithm", "columns", "nonzeros", "memory", "");

  std::map<const Dataset*, Forecast> forecasts;
  for (const std::size_t place : share) {
    const Dataset& dataset = config.datasets[place / config.contenders.size()];
    const Contender& contender = config.contenders[place % config.contenders.size()];
    if (!forecasts.contains(&dataset)) {
      forecasts[&dataset] = at_key(dataset.key, [&] { return forecast_for(dataset, config); });
    }
    const Forecast& forecast = forecasts[&dataset];
    const auto figure = [&](double value, const char* unit) {
      return dataset.missing ? "-" : fmt::format("{:.0f}{}", std::ceil(value), unit);
    };
    const auto unavailable = why_unavailable(contender, config);
    add_row(dataset.name, contender.label, figure(forecast.size.columns, ""),
            figure(forecast.size.nonzeros, ""), figure(forecast.size.bytes / 1e6, " MB"),
            unavailable ? "skipped: " + *unavailable : forecast.note);
  }
  return table + fmt::format("\ncases: {}, matrices: {}; sizes are estimates\n", share.size(),
                             forecasts.size());
}

}  // namespace lowstar
