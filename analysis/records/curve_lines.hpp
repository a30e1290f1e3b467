#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/records/record.hpp"

namespace lowstar {

/// The first line of curves.csv, with its newline.
std::string curve_header();
/// With its newline, and no other.
std::string curve_line(const CurvePoint& point);

/// Reads lines by the names in their header, so that a later release may add columns.
class CurveParser {
 public:
  /// Throws InputError if `dataset`, `algorithm`, `round`, `seconds` or `l1_error` is missing.
  explicit CurveParser(std::string_view header = curve_header());

  /// Throws InputError on a wrong number of fields, or a field that is no number.
  [[nodiscard]] CurvePoint parse(std::string_view line) const;

 private:
  std::vector<std::string> columns_;
};

}  // namespace lowstar
