#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace lowstar {

/// Three significant digits and no exponent, such as "0.0123" or "1,234".
std::string rounded_text(double number);
/// Such as "2,107,566".
std::string count_text(std::int64_t count);
/// Such as "1 case" or "2 cases".
std::string count_text(std::int64_t count, std::string_view noun);
/// Such as "850 µs" or "2.16 s".
std::string duration_text(double seconds);
/// Such as "12.3 MB".
std::string memory_text(std::int64_t bytes);

}  // namespace lowstar
