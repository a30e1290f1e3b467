#pragma once

#include <string_view>

// A worker gets its job as one argument, a JSON object whose "task" is "build", "reference" or
// "case". It answers on standard output, because that is all that a launcher carries between
// machines. Each reply is a line: the marker, then an object with one of these keys.
//
//   note     a line for the user
//   stage    what it is about to do, for the reason of a failure
//   record   the case as it stands; a later one replaces it
//   curve    a line of curves.csv
//   failure  {"status", "reason", "is_bad_input"}; the last reply
//   done     the last reply

namespace lowstar {

inline constexpr std::string_view reply_marker = "lowstar-reply ";

}  // namespace lowstar
