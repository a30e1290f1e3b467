#include "datasets/complexes/complex.hpp"

#include <utility>

#include "datasets/complexes/cubical.hpp"
#include "datasets/complexes/rips.hpp"
#include "datasets/complexes/simplices.hpp"
#include "datasets/complexes/truncate.hpp"

namespace lowstar {
namespace {

RipsRecipe rips_recipe_for(const Data& data, const ComplexOptions& options) {
  return rips_recipe(options, std::holds_alternative<PointCloud>(data));
}

SweepRecipe image_recipe_for(const Image& image, ComplexOptions options) {
  if (image.pixels_are_vertices && !options.pixels) options.pixels = Pixels::vertices;
  return image_recipe(options);
}

Filtration matrix_filtration(const Filtration& given, const ComplexOptions& options) {
  return truncated(given, matrix_recipe(options, !given.values.values.empty()));
}

}  // namespace

std::unique_ptr<MetricSpace> rips_space(const Data& data, const RipsRecipe& recipe,
                                        const BuildContext& context) {
  if (const auto* cloud = std::get_if<PointCloud>(&data))
    return metric_space(*cloud, recipe.metric);
  if (const auto* distances = std::get_if<DenseDistances>(&data)) return metric_space(*distances);
  const auto* graph = std::get_if<Graph>(&data);
  if (graph == nullptr) {
    throw InputError("only a Rips complex, from points or distances, can be sized by its columns");
  }
  // One large vertex number in a small file is enough to ask for this.
  const Budget budget(context);
  const ComplexSize size = simplicial_size({static_cast<double>(graph->vertices)}, recipe.field);
  if (!budget.admits(size)) budget.refuse(size, "number the vertices consecutively from 0");
  return metric_space(*graph);
}

Complex build_complex(Data data, const ComplexOptions& options, const BuildContext& context) {
  if (auto* image = std::get_if<Image>(&data)) {
    const SweepRecipe recipe = image_recipe_for(*image, options);
    return cubical_complex(std::move(*image), recipe, context);
  }
  if (const auto* list = std::get_if<SimplexList>(&data)) {
    return simplicial_complex(*list, simplices_recipe(options), context);
  }
  if (const auto* given = std::get_if<Filtration>(&data)) {
    Filtration filtration = matrix_filtration(*given, options);
    if (context.wide_indices) filtration.matrix = filtration.matrix.widened();
    return {std::move(filtration)};
  }
  const RipsRecipe recipe = rips_recipe_for(data, options);
  return rips_complex(*rips_space(data, recipe, context), recipe, context);
}

ComplexSize estimate_size(const Data& data, const ComplexOptions& options,
                          const BuildContext& context) {
  if (const auto* image = std::get_if<Image>(&data))
    return image_size(*image, image_recipe_for(*image, options));
  if (const auto* list = std::get_if<SimplexList>(&data)) {
    return simplex_list_size(*list, simplices_recipe(options));
  }
  if (const auto* given = std::get_if<Filtration>(&data)) {
    const BoundaryMatrix matrix = matrix_filtration(*given, options).matrix;
    return matrix_size(static_cast<double>(matrix.columns()),
                       static_cast<double>(matrix.nonzeros()), matrix.field());
  }
  const RipsRecipe recipe = rips_recipe_for(data, options);
  return rips_size(*rips_space(data, recipe, context), recipe, context);
}

double threshold_for_columns(const Data& data, const ComplexOptions& options, double columns,
                             const BuildContext& context) {
  if (!(columns >= 1 && columns < infinity)) {
    throw InputError("the number of columns must be at least 1, not ", columns);
  }
  ComplexOptions uncut = options;
  uncut.threshold.reset();
  uncut.levels.reset();
  const RipsRecipe recipe = rips_recipe_for(data, uncut);
  return rips_threshold(*rips_space(data, recipe, context), recipe, columns, context);
}

}  // namespace lowstar
