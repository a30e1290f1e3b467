#pragma once

#include "datasets/complexes/complex.hpp"

namespace lowstar {

struct Projection {
  enum class Method { pca, kurtosis };
  Method method = Method::pca;
  int dimensions = 0;
};

/// The centred points' coordinates along the leading principal components, or along the leading
/// principal kurtosis vectors. Throws InputError if the cloud has too few or too many coordinates.
PointCloud project(const PointCloud& cloud, const Projection& projection,
                   const BuildContext& context = {});

}  // namespace lowstar
