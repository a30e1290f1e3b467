#include "datasets/complexes/budget.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <limits>

#include "algorithms/core/parallel.hpp"

namespace lowstar {
namespace {

bool outgrows_narrow(double columns, double nonzeros) {
  return std::max(columns, nonzeros) >= std::numeric_limits<std::int32_t>::max();
}

template <class Faces>
ComplexSize size_from_counts(const CellCounts& counts, Field field, Faces faces) {
  double columns = 0;
  double nonzeros = 0;
  for (int dim = 0; dim < std::ssize(counts); ++dim) {
    columns += counts[dim];
    nonzeros += counts[dim] * faces(dim);
  }
  return matrix_size(columns, nonzeros, field);
}

/// The least limit that `file` sets in a control group or in one above it.
double group_limit(const std::filesystem::path& root, std::filesystem::path group,
                   const char* file) {
  double least = std::numeric_limits<double>::infinity();
  for (;; group = group.parent_path()) {
    double limit = 0;
    if (std::ifstream(root / group.relative_path() / file) >> limit) least = std::min(least, limit);
    if (!group.has_relative_path()) return least;
  }
}

double usable_memory() {
  double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0) {
    bytes = std::min(bytes, static_cast<double>(space.rlim_cur));
  }
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::string group = line.substr(line.find(':', line.find(':') + 1) + 1);
    if (line.starts_with("0::")) {
      bytes = std::min(bytes, group_limit("/sys/fs/cgroup", group, "memory.max"));
    } else if (line.find(":memory:") != std::string::npos) {
      bytes = std::min(bytes, group_limit("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
    }
  }
  return bytes;
}

}  // namespace

std::int64_t default_memory_limit() {
  static const auto limit = static_cast<std::int64_t>(usable_memory() * 0.8);
  return limit;
}

ComplexSize matrix_size(double columns, double nonzeros, Field field) {
  // The matrix itself, and twice as much again for a builder's or a reducer's scratch.
  constexpr double copies = 3;
  const double index = outgrows_narrow(columns, nonzeros) ? 8 : 4;
  const double entry = index + (field.is_binary() ? 0 : sizeof(Coefficient));
  return {columns, nonzeros, copies * (columns * (index + sizeof(Dimension)) + nonzeros * entry)};
}

ComplexSize simplicial_size(const CellCounts& counts, Field field) {
  // Vertices and edges are also held as a graph, with their values and the scratch to sort those.
  constexpr std::array<double, 2> graph_bytes = {16, 48};
  ComplexSize size = size_from_counts(counts, field, [](int dim) { return dim > 0 ? dim + 1 : 0; });
  for (std::size_t dim = 0; dim < std::min(counts.size(), graph_bytes.size()); ++dim) {
    size.bytes += counts[dim] * graph_bytes[dim];
  }
  return size;
}

ComplexSize cubical_size(const CellCounts& counts, Field field) {
  return size_from_counts(counts, field, [](int dim) { return 2 * dim; });
}

std::string describe_bytes(double bytes) {
  constexpr std::array units = {"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
  std::size_t unit = 0;
  for (; bytes >= 999.5 && unit + 1 < units.size(); ++unit) bytes /= 1000;
  return concat(std::setprecision(3), bytes, ' ', units[unit]);
}

Budget::Budget(const BuildContext& context)
    : threads(context.threads > 0 ? context.threads : available_threads()),
      bytes(static_cast<double>(context.memory_limit.value_or(default_memory_limit()))),
      always_wide(context.wide_indices) {}

bool Budget::needs_wide(const ComplexSize& size) const {
  return always_wide || outgrows_narrow(size.columns, size.nonzeros);
}

void Budget::refuse(const ComplexSize& size, const std::string& advice) const {
  throw InputError("the complex would have an estimated ", std::setprecision(3), size.columns,
                   " cells and need ", describe_bytes(size.bytes), ", over the memory limit of ",
                   describe_bytes(bytes), "; ", advice);
}

}  // namespace lowstar
