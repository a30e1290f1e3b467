#include "harness/python/recipe.hpp"

#include "algorithms/base/parallel.hpp"
#include "harness/peers/named_peers.hpp"
#include "harness/plugins/plugins.hpp"
#include "harness/python/bindings.hpp"
#include "harness/python/data.hpp"

namespace lowstar::python {
namespace {

std::filesystem::path bundled_program;

template <class Pick>
auto among_methods(const std::vector<std::filesystem::path>& plugins, Pick pick) {
  if (!plugins.empty()) return pick(all_methods(plugins, bundled_program));
  static const Methods own = all_methods({}, bundled_program);
  return pick(own);
}

/// Python only ever sets a keyword.
template <class Setter>
void def_keyword(nb::class_<Recipe>& recipe, const char* name, Setter set) {
  recipe.def_prop_rw(
      name, [](const Recipe&) { return nb::none(); }, set);
}

template <class Enum>
void def_named(nb::class_<Recipe>& recipe, const char* name,
               std::optional<Enum> ComplexOptions::*member) {
  const auto get = [member](const Recipe& self) -> std::optional<std::string> {
    if (!(self.*member)) return std::nullopt;
    return enum_names(Enum{})[static_cast<int>(*(self.*member))];
  };
  recipe.def_prop_rw(name, get, [name, member](Recipe& self, const std::string& text) {
    self.*member = enum_named<Enum>(name, text);
  });
}

void def_numbers(nb::class_<Recipe>& recipe, const char* name,
                 std::vector<double> ComplexOptions::*member) {
  def_keyword(recipe, name, [name, member](Recipe& self, const InputArray<double>& numbers) {
    if (numbers.ndim() > 1 || numbers.size() == 0)
      throw InputError(name, " must be a list of numbers");
    (self.*member).assign(numbers.data(), numbers.data() + numbers.size());
  });
}

template <class Value>
void def_reading(nb::class_<Recipe>& recipe, const char* name, Value FileOrigin::*member) {
  def_keyword(recipe, name,
              [member](Recipe& self, const Value& value) { self.file.*member = value; });
}

void bind_recipe(nb::module_& module) {
  nb::class_<Recipe> recipe(module, "Recipe");
  recipe.def(nb::init<>())
      .def_rw("threshold", &Recipe::threshold)
      .def_rw("max_dim", &Recipe::max_dim)
      .def_rw("max_cell_dim", &Recipe::max_cell_dim)
      .def_rw("levels", &Recipe::levels)
      .def_rw("superlevel", &Recipe::superlevel)
      .def_rw("collapse", &Recipe::collapse)
      .def_rw("births_on_diagonal", &Recipe::births_on_diagonal)
      .def_rw("dtm", &Recipe::dtm)
      .def_rw("dtm_r", &Recipe::dtm_r)
      .def_rw("weight_p", &Recipe::weight_p)
      .def_rw("subsample", &Recipe::subsample)
      .def_rw("periodic", &Recipe::periodic)
      .def_rw("memory_limit", &Recipe::memory_limit)
      .def_rw("keep_cells", &Recipe::keep_cells)
      .def_prop_rw(
          "field", [](const Recipe& self) { return self.field.prime(); },
          [](Recipe& self, std::int64_t prime) { self.field = Field(prime); })
      .def("is_precomputed", [](const Recipe& self) { return self.is_precomputed; })
      .def("notes", [](const Recipe& self) { return self.notes; })
      .def("warnings", [](const Recipe& self) { return self.warnings; });
  def_keyword(recipe, "threads", [](Recipe& self, int threads) {
    check_threads(threads);
    self.threads = threads;
  });
  def_named(recipe, "complex", &ComplexOptions::complex);
  def_keyword(recipe, "metric", [](Recipe& self, const std::string& name) {
    self.is_precomputed = name == "precomputed";
    if (!self.is_precomputed) self.metric = enum_named<Metric>("metric", name);
  });
  def_named(recipe, "pixels", &ComplexOptions::pixels);
  def_numbers(recipe, "births", &ComplexOptions::births);
  def_numbers(recipe, "weights", &ComplexOptions::weights);
  def_numbers(recipe, "box", &ComplexOptions::box);
  def_reading(recipe, "columns", &FileOrigin::columns);
  def_reading(recipe, "header", &FileOrigin::header);
  def_reading(recipe, "footer", &FileOrigin::footer);
  def_reading(recipe, "index_base", &FileOrigin::index_base);
  def_reading(recipe, "absent", &FileOrigin::absent);
}

}  // namespace

Recipe::Recipe() {
  const auto into = [this](std::vector<std::string>& lines) {
    return [this, &lines](const std::string& line) {
      const std::lock_guard lock(mutex);
      lines.push_back(with_keywords(line));
    };
  };
  notify = into(notes);
  warn = into(warnings);
}

Algorithm Request::reducer() const {
  return among_methods(plugins, [this](const Methods& all) { return all.reducer(algorithm); });
}

Engine Request::engine() const {
  if (algorithm == "auto" && plugins.empty()) return auto_engine();
  return among_methods(plugins, [this](const Methods& all) { return all.engine(algorithm); });
}

void bind_keywords(nb::module_& module) {
  bind_recipe(module);
  nb::class_<Request>(module, "Request")
      .def(nb::init<>())
      .def_rw("algorithm", &Request::algorithm)
      .def_rw("plugins", &Request::plugins)
      .def_rw("progress", &Request::progress)
      .def_rw("threads", &Request::threads)
      .def_rw("dualize", &Request::dualize)
      .def_rw("parameters", &Request::parameters)
      .def_rw("max_rounds", &Request::max_rounds)
      .def_rw("time_budget", &Request::time_budget)
      .def_rw("count_work", &Request::count_work);
  module.attr("all_dimensions") = ComplexOptions::all_dimensions;
  module.def("set_programs",
             [](const std::filesystem::path& program, const std::filesystem::path& python) {
               bundled_program = program;
               if (!python.empty()) default_peer_python() = python.string();
             });
}

}  // namespace lowstar::python
