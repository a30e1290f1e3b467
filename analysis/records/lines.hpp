#pragma once

#include <string>
#include <string_view>

#include "analysis/records/record.hpp"

namespace lowstar {

/// As written in runs.jsonl, such as "out_of_memory".
std::string_view status_name(Status status);

Json record_to_json(const Record& record);
/// Needs only `dataset`, `algorithm` and `status`, and ignores keys that it does not know. Throws
/// InputError on a wrong type or a newer format.
Record record_from_json(const Json& json);

// Lines are written with their newline, contain no other, and are read with or without it.

std::string record_line(const Record& record);
Record parse_record_line(std::string_view line);

/// The first line of curves.csv.
std::string curve_header();
std::string curve_line(const CurvePoint& point);

}  // namespace lowstar
