#include "datasets/complexes/recipe.hpp"

#include "algorithms/core/errors.hpp"

namespace lowstar {
namespace {

void refuse_option(bool given, const char* option, const char* data) {
  if (given) throw InputError(option, " does not apply to ", data);
}

DimensionCap dimension_cap(const ComplexOptions& options, DimensionCap fallback) {
  if (options.max_dim) return {*options.max_dim + 1, options.max_dim};
  if (!options.max_cell_dim) return fallback;
  if (*options.max_cell_dim == ComplexOptions::all_dimensions) return {};
  return {*options.max_cell_dim, *options.max_cell_dim - 1};
}

SweepRecipe sweep_recipe(const ComplexOptions& options, const char* data) {
  check_complex_options(options);
  refuse_option(options.levels.has_value(), "levels", data);
  refuse_option(options.metric.has_value(), "metric", data);
  SweepRecipe recipe{.cap = dimension_cap(options, {}),
                     .pixels = options.pixels.value_or(Pixels::top),
                     .superlevel = options.superlevel,
                     .field = options.field};
  if (options.threshold) recipe.last_height = recipe.mirrored(*options.threshold);
  return recipe;
}

void check_range(const char* option, std::optional<int> value, int largest) {
  if (value && (*value < 0 || *value > largest)) {
    throw InputError(option, " must be from 0 to ", largest, ", not ", *value);
  }
}

}  // namespace

void check_complex_options(const ComplexOptions& options) {
  if (options.max_dim && options.max_cell_dim) {
    throw InputError("give max_dim or max_cell_dim, not both");
  }
  check_range("max_dim", options.max_dim, max_cell_dimension - 1);
  check_range("max_cell_dim", options.max_cell_dim, max_cell_dimension);
  if (options.threshold && std::isnan(*options.threshold)) throw InputError("the threshold is NaN");
  if (options.levels && *options.levels < 1) {
    throw InputError("levels must be at least 1, not ", *options.levels);
  }
}

RipsRecipe rips_recipe(const ComplexOptions& options, bool from_points) {
  check_complex_options(options);
  refuse_option(options.pixels.has_value(), "pixels", "a Rips complex");
  refuse_option(options.superlevel, "superlevel", "a Rips complex");
  refuse_option(options.metric && !from_points, "metric", "distances");
  if (options.threshold && *options.threshold < 0) {
    throw InputError("the threshold of a Rips complex must not be negative: ", *options.threshold);
  }
  RipsRecipe recipe{.threshold = options.threshold,
                    .cap = dimension_cap(options, {2, 1}),
                    .metric = options.metric.value_or(Metric::euclidean),
                    .collapse = options.collapse,
                    .field = options.field};
  if (options.levels) {
    recipe.level_step = options.threshold.value_or(0) / static_cast<double>(*options.levels);
    if (!std::isnormal(recipe.level_step)) {
      throw InputError("levels needs a positive, finite threshold");
    }
  }
  return recipe;
}

SweepRecipe image_recipe(const ComplexOptions& options) {
  return sweep_recipe(options, "an image");
}

SweepRecipe simplices_recipe(const ComplexOptions& options) {
  refuse_option(options.pixels.has_value(), "pixels", "a list of simplices");
  return sweep_recipe(options, "a list of simplices");
}

SweepRecipe matrix_recipe(const ComplexOptions& options, bool has_values) {
  refuse_option(options.pixels.has_value(), "pixels", "a boundary matrix");
  refuse_option(options.superlevel, "superlevel", "a boundary matrix");
  refuse_option(options.threshold && !has_values, "threshold", "a matrix without values");
  return sweep_recipe(options, "a boundary matrix");
}

}  // namespace lowstar
