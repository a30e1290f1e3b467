#include "harness/cli/conform_replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "algorithms/base/overloaded.hpp"
#include "algorithms/base/system/output_file.hpp"
#include "datasets/formats/writers.hpp"

namespace lowstar::cli {
namespace {

using Words = std::vector<std::string>;

std::string shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("-_./=+,").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return text;
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
  return word + "'";
}

template <class Value>
void add_argument(Words& words, const char* name, const Value& value) {
  words.insert(words.end(), {name, fmt::format("{}", value)});
}

template <class Value>
void add_argument(Words& words, const char* name, const std::optional<Value>& value) {
  if (!value) return;
  if constexpr (std::is_enum_v<Value>) {
    add_argument(words, name, enum_names(*value)[static_cast<int>(*value)]);
  } else {
    add_argument(words, name, *value);
  }
}

Words common_arguments(const char* kind, Field field, int threads, const Parameters& parameters) {
  Words words = {"--as", kind};
  if (!field.is_binary()) add_argument(words, "--field", field.prime());
  add_argument(words, "--threads", threads);
  for (const auto& parameter : parameters) {
    const auto add = [&](const auto& value) {
      add_argument(words, "--param", fmt::format("{}={}", parameter.first, value));
    };
    std::visit(Overloaded{[&](const Words& items) { std::ranges::for_each(items, add); }, add},
               parameter.second);
  }
  return words;
}

/// Only NumPy's format keeps the type of the pixels.
void write_npy(std::ostream& out, const Image& image) {
  image.pixels.visit([&]<class T>(std::span<const T> pixels) {
    const char type = std::is_floating_point_v<T> ? 'f' : std::is_signed_v<T> ? 'i' : 'u';
    const std::string header =
        fmt::format("{{'descr': '<{}{}', 'fortran_order': False, 'shape': ({},)}}", type, sizeof(T),
                    fmt::join(image.shape, ", "));
    out.write("\x93NUMPY\1\0\x76\0", 10) << fmt::format("{:117}\n", header);
    out.write(reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes());
  });
}

void write_simplices(std::ostream& out, const SimplexList& list) {
  for (std::size_t i = 0; i < list.values.size(); ++i) {
    const auto first = list.vertices.begin() + list.offsets[i];
    const auto last = list.vertices.begin() + list.offsets[i + 1];
    out << fmt::format("{} {} {}\n", list.values[i], last - first - 1, fmt::join(first, last, " "));
  }
}

/// Returns the kind, as `--as` names it.
const char* write_data(std::ostream& out, const Data& data) {
  return std::visit(Overloaded{[&](const PointCloud& cloud) -> const char* {
                                 write_points(out, cloud);
                                 return "points";
                               },
                               [&](const DenseDistances& distances) -> const char* {
                                 write_lower_distances(out, distances);
                                 return "lower-distance";
                               },
                               [&](const Graph& graph) -> const char* {
                                 write_sparse_distances(out, graph);
                                 return "sparse-distance";
                               },
                               [&](const Image& image) -> const char* {
                                 write_npy(out, image);
                                 return "image";
                               },
                               [&](const SimplexList& list) -> const char* {
                                 write_simplices(out, list);
                                 return "simplices";
                               },
                               [&](const Filtration& given) -> const char* {
                                 const bool is_binary = given.matrix.field().is_binary();
                                 write_matrix(
                                     out, given,
                                     is_binary ? MatrixFormat::phat_ascii : MatrixFormat::mtx);
                                 return is_binary ? "phat-ascii" : "mtx";
                               }},
                    data);
}

std::string unused_failure_name(const char* extension) {
  std::string name = concat("failure", extension);
  for (int number = 2; std::filesystem::exists(name); ++number) {
    name = concat("failure-", number, extension);
  }
  return name;
}

const char* save_data(const std::filesystem::path& file, const Data& data) {
  const char* kind = nullptr;
  write_file(file, [&](std::ostream& out) { kind = write_data(out, data); });
  return kind;
}

/// Those that the sample problems use.
void add_complex_arguments(Words& words, const ComplexOptions& options, const std::string& file) {
  add_argument(words, "--complex", options.complex);
  if (options.metric != Metric::euclidean) add_argument(words, "--metric", options.metric);
  add_argument(words, "--pixels", options.pixels);
  add_argument(words, "--threshold", options.threshold);
  add_argument(words, "--max-dim", options.max_dim);
  add_argument(words, "--levels", options.levels);
  add_argument(words, "--dtm", options.dtm);
  add_argument(words, "--subsample", options.subsample);
  if (options.superlevel) words.emplace_back("--superlevel");
  for (const int axis : options.periodic) add_argument(words, "--periodic", axis);
  for (const double side : options.box) add_argument(words, "--box", side);
  const auto add_file = [&](const char* name, const std::vector<double>& values) {
    if (values.empty()) return;
    add_argument(words, name, concat(file, '.', name + 2));
    write_file(words.back(), fmt::format("{}\n", fmt::join(values, "\n")));
  };
  add_file("--births", options.births);
  add_file("--weights", options.weights);
}

}  // namespace

std::string Replay::line() const {
  std::string text = concat("lowstar ", command, ' ', shell_word(file));
  for (const std::string& word : options) text += ' ' + shell_word(word);
  return text;
}

Replay save_failure(const ConformanceFailure& failure, std::optional<std::filesystem::path> file) {
  const Field field = failure.matrix.field();
  const ReduceOptions& options = failure.trial.options;
  if (!file) file = unused_failure_name(field.is_binary() ? ".txt" : ".mtx");
  Words words = common_arguments(save_data(*file, Filtration{failure.matrix}), field,
                                 options.threads, options.parameters);
  add_argument(words, "--max-rounds", options.max_rounds);
  if (options.dualize) words.emplace_back("--dualize");
  if (options.count_work) words.emplace_back("--count-work");
  if (failure.trial.wide) words.emplace_back("--wide-indices");
  add_argument(words, "--lows", '-');
  return {"reduce", *file, words};
}

Replay save_failure(const EngineFailure& failure, std::optional<std::filesystem::path> file) {
  const Problem& problem = failure.problem;
  if (!file) {
    file = unused_failure_name(problem.kind() == FiltrationKind::cubical ? ".npy" : ".txt");
  }
  Words words = common_arguments(save_data(*file, problem.data()), problem.options().field,
                                 failure.options.threads, failure.options.parameters);
  add_complex_arguments(words, problem.options(), *file);
  return {"barcode", *file, words};
}

}  // namespace lowstar::cli
