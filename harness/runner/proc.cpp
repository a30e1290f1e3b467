#include "harness/runner/proc.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace lowstar {

std::string proc_field(const std::string& file, std::string_view key) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(key)) continue;
    const auto value = line.find_first_not_of(": \t", key.size());
    return value == std::string::npos ? "" : line.substr(value);
  }
  return "";
}

std::int64_t proc_bytes(const std::string& file, std::string_view key) {
  return std::atoll(proc_field(file, key).c_str()) * 1024;
}

std::vector<pid_t> process_tree(pid_t root) {
  std::vector<pid_t> tree = {root};
  for (std::size_t i = 0; i < tree.size(); ++i) {
    std::error_code has_ended;
    std::filesystem::directory_iterator thread("/proc/" + std::to_string(tree[i]) + "/task",
                                               has_ended);
    for (; !has_ended && thread != end(thread); thread.increment(has_ended)) {
      std::ifstream children(thread->path() / "children");
      for (pid_t child = 0; children >> child;) tree.push_back(child);
    }
  }
  return tree;
}

std::int64_t resident_bytes(pid_t root) {
  std::int64_t total = 0;
  for (const pid_t process : process_tree(root)) {
    std::int64_t mapped_pages = 0;
    std::int64_t resident_pages = 0;
    std::ifstream("/proc/" + std::to_string(process) + "/statm") >> mapped_pages >> resident_pages;
    total += resident_pages * sysconf(_SC_PAGESIZE);
  }
  return total;
}

double seconds_queued() {
  double total = 0;
  std::error_code is_absent;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", is_absent)) {
    double running_ns = 0;
    double queued_ns = 0;
    std::ifstream(thread.path() / "schedstat") >> running_ns >> queued_ns;
    total += queued_ns / 1e9;
  }
  return total;
}

}  // namespace lowstar
