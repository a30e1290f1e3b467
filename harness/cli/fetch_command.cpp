#include <iostream>
#include <memory>

#include "datasets/catalogue/fetch.hpp"
#include "harness/cli/commands.hpp"

namespace lowstar::cli {
namespace {

struct FetchSettings {
  std::vector<std::string> names;
  FetchOptions options = {.notify = tell};
};

int fetch_entries(const FetchSettings& settings) {
  for (const std::string& name : settings.names) {
    std::cout << fetch(catalogue_entry(name), settings.options).string() << '\n';
  }
  return exit_done;
}

}  // namespace

Command fetch_files_command() {
  auto settings = std::make_shared<FetchSettings>();
  return {"fetch",
          "Download catalogue data sets into the cache, and check their hashes",
          "lowstar fetch dragon fractal",
          {positional("NAME", settings->names, "Data sets").one_of(catalogue_names()),
           option("--mirror", "URL", settings->options.mirror, "Another folder that holds them")},
          [settings] { return fetch_entries(*settings); }};
}

}  // namespace lowstar::cli
