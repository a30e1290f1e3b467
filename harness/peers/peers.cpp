#include "harness/peers/peers.hpp"

#include "algorithms/core/errors.hpp"
#include "harness/peers/external.hpp"
#include "harness/peers/phat_entries.hpp"

namespace lowstar {

std::optional<std::filesystem::path> phat_plugin_file(const std::filesystem::path& program) {
  const auto program_folder = std::filesystem::weakly_canonical(program).parent_path();
  for (const char* place : {"lowstar-phat.so", "../lib/lowstar/lowstar-phat.so"}) {
    if (std::filesystem::exists(program_folder / place)) return program_folder / place;
  }
  return std::nullopt;
}

void add_peers(Registry& registry) {
  static constexpr const char* missing = "built without PHAT; install libphat-dev and build again";
  for (const char* method : phat_methods) {
    Algorithm entry = phat_entry(method);
    if (registry.contains(entry.name)) continue;
    entry.probe = [](const Parameters&) { return missing; };
    entry.reduce = [](const BoundaryMatrix&, Run&) -> Lows { throw UnavailableError(missing); };
    registry.add(std::move(entry));
  }
  registry.add(external_algorithm());
}

}  // namespace lowstar
