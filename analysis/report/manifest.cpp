#include "analysis/report/manifest.hpp"

namespace lowstar::report {
namespace {

std::string json_text(const Json& json) {
  if (json.is_null()) return "";
  if (json.is_string()) return json.get<std::string>();
  if (!json.is_array()) return json.dump();
  std::string text;
  for (const Json& element : json) text += (text.empty() ? "" : ", ") + json_text(element);
  return text;
}

}  // namespace

std::string value_text(const Json& object, const char* key) {
  return object.contains(key) ? json_text(object[key]) : "";
}

std::string manifest_text(const Results& results, const char* key) {
  for (const Json& manifest : results.manifests) {
    if (std::string text = value_text(manifest, key); !text.empty()) return text;
  }
  return "";
}

std::vector<std::string> manifest_list(std::span<const Json> manifests, const char* key,
                                       const char* member) {
  std::vector<std::string> texts;
  for (const Json& manifest : manifests) {
    if (!manifest.contains(key)) continue;
    for (const Json& element : manifest[key]) {
      texts.push_back(member == nullptr ? json_text(element) : value_text(element, member));
    }
  }
  return texts;
}

}  // namespace lowstar::report
