#pragma once

#include <vector>

#include "analysis/distances/point_tree.hpp"

namespace lowstar::diagrams {

/// The bottleneck distance between two lists of single points, or `at_least` if that is more.
double bottleneck(const std::vector<Point>& a, const std::vector<Point>& b, double at_least);

}  // namespace lowstar::diagrams
