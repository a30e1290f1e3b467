#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "datasets/complexes/complex.hpp"
#include "datasets/generators/generators.hpp"
#include "datasets/projection/projection.hpp"

namespace lowstar {

struct FileOrigin {
  std::filesystem::path path;
  std::optional<std::string> kind = {};   ///< `--as`; inferred where that is unambiguous
  std::vector<std::int64_t> shape = {};   ///< of a raw image
  std::optional<std::string> dtype = {};  ///< of a raw image, by its NumPy name
};

/// The whole recipe of a matrix.
struct Source {
  std::variant<FileOrigin, GeneratorOrigin> origin;
  ComplexOptions options = {};
  std::optional<Projection> projection = {};
};

/// Reads or generates the data, validates it, and projects it if asked to.
Data load_data(const Source& source, const BuildContext& context = {});

/// `load_data`, then `build_complex`.
Complex load_complex(const Source& source, const BuildContext& context = {});

}  // namespace lowstar
