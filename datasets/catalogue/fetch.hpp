#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "datasets/catalogue/catalogue.hpp"

namespace lowstar {

struct FetchOptions {
  /// The address of a folder that holds each `remote_name`. If not given: $LOWSTAR_MIRROR, and
  /// failing that the PH-roadmap repository.
  std::optional<std::string> mirror = {};
  Notify notify = [](const std::string&) {};
};

std::string download_url(const CatalogueEntry& entry, const FetchOptions& options = {});

/// Downloads the file into the cache, unless an intact copy is there, and returns its path. A
/// failed download or a wrong hash throws InputError and leaves the cache as it was.
std::filesystem::path fetch(const CatalogueEntry& entry, const FetchOptions& options = {});

/// The SHA-1 of `blob <size>\0` and the contents, in hexadecimal.
std::string git_blob_sha1(std::string_view contents);

}  // namespace lowstar
