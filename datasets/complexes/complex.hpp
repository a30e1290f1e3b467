#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "algorithms/core/barcode.hpp"
#include "datasets/complexes/inputs.hpp"

namespace lowstar {

enum class Metric { euclidean, manhattan, cosine, hamming };
enum class Pixels { top, vertices };

/// Receives one line for the user about what was read or decided.
using Notify = std::function<void(const std::string&)>;

/// How data becomes a filtration. A setting that does not apply to the data is an InputError.
struct ComplexOptions {
  static constexpr int all_dimensions = max_cell_dimension;

  std::optional<double> threshold = {};
  std::optional<int> max_dim = {};       ///< the top homology dimension
  std::optional<int> max_cell_dim = {};  ///< instead of `max_dim`; may be `all_dimensions`
  std::optional<std::int64_t> levels = {};
  std::optional<Metric> metric = {};
  std::optional<Pixels> pixels = {};
  bool superlevel = false;
  bool collapse = false;  ///< shrink a Rips complex by edge collapses; other data ignores it
  Field field = {};
};

/// What a build may use, and whom it tells. None of it changes the result.
struct BuildContext {
  int threads = 0;                                ///< 0 for all that the process may use
  std::optional<std::int64_t> memory_limit = {};  ///< bytes; `default_memory_limit()` if not given
  bool keep_cells = false;                        ///< fill Complex::locate
  Notify notify = [](const std::string&) {};
  bool wide_indices = false;  ///< 64-bit indices, even if 32 would do
};

struct Complex {
  Filtration filtration;
  /// A column's vertices or, in an image, the pixel that gives it its value. Set if the build was
  /// asked to `keep_cells` and the data is more than a bare matrix.
  std::function<std::vector<std::int64_t>(std::int64_t column)> locate = {};
  /// Set with `locate`, for an image: a column's place in the doubled grid. Cubes share pixels, but
  /// not these.
  std::function<std::vector<std::int64_t>(std::int64_t column)> locate_in_grid = {};
};

/// Anything that a file or a generator can hold. A Filtration in here is valid.
using Data = std::variant<PointCloud, DenseDistances, Graph, Image, SimplexList, Filtration>;

struct ComplexSize {
  double columns = 0;
  double nonzeros = 0;
  double bytes = 0;  ///< to build and reduce it
};

/// Four fifths of the memory that this process may use.
std::int64_t default_memory_limit();

/// Throws InputError on options that are wrong whatever the data.
void check_complex_options(const ComplexOptions& options);

/// Throws InputError on bad options, and within seconds if the complex would pass the memory limit.
Complex build_complex(Data data, const ComplexOptions& options, const BuildContext& context = {});

/// The size that `build_complex` would give, in seconds whatever that is.
ComplexSize estimate_size(const Data& data, const ComplexOptions& options,
                          const BuildContext& context = {});

/// The threshold at which a Rips complex comes nearest to so many columns.
double threshold_for_columns(const Data& data, const ComplexOptions& options, double columns,
                             const BuildContext& context = {});

}  // namespace lowstar
