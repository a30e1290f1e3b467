#include <iostream>
#include <memory>

#include "algorithms/reducers/builtin.hpp"
#include "algorithms/reducers/crew.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/conform_replay.hpp"
#include "harness/cli/reducer.hpp"
#include "harness/plugins/plugins.hpp"

namespace lowstar::cli {
namespace {

struct ConformSettings {
  std::string algorithm;
  std::vector<std::filesystem::path> plugins;
  std::vector<std::string> parameters;
  std::vector<int> threads;
  std::optional<std::filesystem::path> save;
  ConformanceOptions options;
};

std::string failing_input(const ConformanceFailure& failure) {
  const std::int64_t columns = failure.matrix.columns();
  return concat("the matrix '", failure.sample, "', ",
                columns < failure.sample_columns
                    ? concat("shrunk from ", failure.sample_columns, " columns to ", columns)
                    : concat("of ", columns, " columns"));
}

std::string failing_input(const EngineFailure& failure) {
  return concat("the problem '", failure.sample, "', of size ", failure.problem.size());
}

template <class Failure>
void report_failure(const ConformSettings& settings, const Failure& failure) {
  std::cout << settings.algorithm << " fails on " << failing_input(failure) << ":\n  "
            << failure.reason << '\n';
  Replay replay = save_failure(failure, settings.save);
  replay.options.insert(replay.options.end(), {"--algorithm", settings.algorithm});
  for (const auto& plugin : settings.plugins) {
    replay.options.insert(replay.options.end(), {"--plugin", plugin.string()});
  }
  std::cout << "saved as " << replay.file.string() << "; to run it again:\n  " << replay.line()
            << '\n';
}

void report_success(const std::string& name, const Coverage& coverage, const char* trials,
                    const char* inputs) {
  std::cout << name << " conforms: " << coverage.trials << trials << coverage.inputs << inputs;
  for (const std::string& line : coverage.tried) std::cout << "  tried: " << line << '\n';
  for (const std::string& line : coverage.not_judged) std::cout << "  not judged: " << line << '\n';
}

/// Whether a reducer or an engine conforms.
template <class Method>
bool examine(const ConformSettings& settings, const Method& method, const Algorithm& reference,
             const char* trials, const char* inputs) {
  join_crew(method.abilities);
  ConformanceOptions options = settings.options;
  options.parameters = parse_parameters(method.parameters, settings.parameters);
  if (!settings.threads.empty()) options.threads = settings.threads;
  const auto result = conform(method, reference, options);
  if (leads_crew()) {
    result.failure ? report_failure(settings, *result.failure)
                   : report_success(method.name, result, trials, inputs);
  }
  return !result.failure;
}

int conform_algorithm(const ConformSettings& settings) {
  const Methods methods = all_methods(settings.plugins);
  const std::string& name = settings.algorithm;
  const Algorithm& standard = methods.reducer("standard");
  const bool is_engine = methods.engines.contains(name);
  bool conforms = true;
  // `auto` is both.
  if (!is_engine || methods.reducers.contains(name)) {
    // `standard` cannot judge itself, nor the reducers that may share its code.
    const bool is_kin = builtin_algorithms().contains(name) && !is_engine && name != "annotation";
    const Algorithm& reference = is_kin ? methods.reducer("annotation") : standard;
    conforms =
        examine(settings, methods.reducer(name), reference, " reductions of ", " matrices\n");
  }
  if (is_engine && conforms) {
    conforms = examine(settings, methods.engine(name), standard, " barcodes of ", " problems\n");
  }
  return conforms ? exit_done : exit_failed;
}

}  // namespace

Action conform_command(CLI::App& command) {
  auto settings = std::make_shared<ConformSettings>();
  ConformanceOptions& options = settings->options;
  command.description("Test a reducer or an engine on edge cases and random inputs");
  command.footer("lowstar conform my-twist --plugin build/libmy_twist.so");
  command.add_option("ALGORITHM", settings->algorithm, "One that `lowstar list` shows")->required();
  add_plugin_option(command, settings->plugins);
  add_parameter_option(command, settings->parameters);
  command.add_option("--seed", options.seed, "Picks the random inputs (default 0)")
      ->option_text("S");
  command.add_option("--samples", options.samples, "Random inputs per field (default 24)")
      ->option_text("N");
  command.add_option("--columns", options.columns, "Of a reducer's largest (default 2000)")
      ->option_text("N");
  command
      .add_option("--large", options.large_columns,
                  "Columns of the largest of three more inputs; 0 for none (default 300000)")
      ->option_text("N");
  command.add_option("--threads", settings->threads, "May be repeated (default 1, 2 and 5)")
      ->option_text("N")
      ->allow_extra_args(false);
  command
      .add_option("--tolerance", options.tolerance,
                  "On an engine's bars (default 1e-9; 1e-6 suits float32)")
      ->option_text("E");
  command.add_option("--timeout", options.timeout, "For one run (default 20)")
      ->option_text("SECONDS");
  command.add_option("--save", settings->save, "The failing input (default: a new failure.txt)")
      ->option_text("FILE");
  return [settings] { return conform_algorithm(*settings); };
}

}  // namespace lowstar::cli
