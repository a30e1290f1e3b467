#include "harness/plugins/plugins.hpp"

#include <dlfcn.h>

#include <set>

#include "algorithms/builtin.hpp"
#include "harness/peers/peers.hpp"
#include "lowstar/plugin.hpp"

namespace lowstar {
namespace {

void check_stamp(const PluginStamp& stamp) {
  constexpr PluginStamp ours;
  if (stamp.interface_version != ours.interface_version) {
    throw InputError("it was built for plugin interface version ", stamp.interface_version,
                     ", and this lowstar has version ", ours.interface_version,
                     "; rebuild it against this lowstar's headers");
  }
  if (stamp.shared_type_bytes != ours.shared_type_bytes) {
    throw InputError(
        "it was built with other headers or another C++ standard library than this lowstar; "
        "rebuild it against this lowstar's headers, with the same compiler");
  }
}

void load_plugin(Registry& registry, const std::filesystem::path& file) {
  if (!std::filesystem::is_regular_file(file)) throw InputError("no such file");
  // Lazy, so that the stamp explains a plugin that wants symbols of another release.
  void* library = dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) throw InputError("cannot load it: ", dlerror());
  const void* stamp = dlsym(library, "lowstar_stamp");
  if (stamp != nullptr) check_stamp(*static_cast<const PluginStamp*>(stamp));
  void* entry = dlsym(library, "lowstar_register");
  const auto* call = static_cast<const PluginCall*>(dlsym(library, "lowstar_call"));
  if (stamp == nullptr || entry == nullptr || call == nullptr) {
    throw InputError("it is not a lowstar plugin: it has no LOWSTAR_PLUGIN entry point");
  }
  Registry extended = registry;
  reinterpret_cast<void (*)(Registry&)>(entry)(extended);
  for (Algorithm algorithm : extended) {
    if (registry.contains(algorithm.name)) continue;
    algorithm.reduce = [call, reducer = algorithm.reduce](const BoundaryMatrix& matrix, Run& run) {
      return (*call)(reducer, matrix, run, InterruptScope::current());
    };
    registry.add(std::move(algorithm));
  }
}

}  // namespace

Registry full_registry(const std::vector<std::filesystem::path>& plugins,
                       const std::filesystem::path& program) {
  Registry registry = builtin_algorithms();
  if (const auto phat = phat_plugin_file(program)) load_plugin(registry, *phat);
  add_peers(registry);
  std::set<std::filesystem::path> loaded;
  for (const auto& given : plugins) {
    // dlopen would look for a bare file name on the library path.
    const auto file = std::filesystem::weakly_canonical(std::filesystem::current_path() / given);
    if (!loaded.insert(file).second) continue;
    try {
      load_plugin(registry, file);
    } catch (const InputError& error) {
      throw InputError("plugin ", given.string(), ": ", error.what());
    }
  }
  return registry;
}

}  // namespace lowstar
