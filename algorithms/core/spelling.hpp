#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lowstar {

/// "unknown <what> 'name'; did you mean 'nearest'?", by edit distance among `valid`.
std::string unknown_name_message(std::string_view what, std::string_view name,
                                 const std::vector<std::string>& valid);

}  // namespace lowstar
