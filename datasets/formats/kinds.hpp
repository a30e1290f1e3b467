#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "datasets/formats/readers.hpp"

namespace lowstar::formats {

/// In the order of `file_kind_names`.
enum class Kind {
  points,
  distance,
  lower_distance,
  upper_distance,
  sparse_distance,
  ripser_binary,
  image,
  perseus,
  simplices,
  phat,
  phat_ascii,
  dipha,
  coo,
  mtx,
};

std::string kind_name(Kind kind);
Kind kind_named(std::string_view name);

/// A format that announces itself in its first bytes.
enum class Signature { absent, npy, png, off, dipha, mtx };

Signature find_signature(std::string_view head);

// Inference, in the order in which it is tried. The last two throw InputError, asking for `--as`,
// where more than one kind fits.

std::optional<Kind> kind_from_name(const std::filesystem::path& path);
/// PHAT's two forms, which are too large to read before deciding. `head` may be the whole file.
std::optional<Kind> kind_from_head(std::string_view head, bool is_whole_file);
/// Options such as `pixels` and `metric` apply to one kind only.
std::optional<Kind> kind_from_options(const ComplexOptions& options);
Kind kind_of_table(const Table& table);
Kind kind_of_array(const Array& array, const ComplexOptions& options);

}  // namespace lowstar::formats
