#include "tests/rounds/trace.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

namespace lowstar {

std::vector<std::int64_t> listed(const Lows& lows) {
  return lows.visit(
      [](const auto& buffer) { return std::vector<std::int64_t>(buffer.begin(), buffer.end()); });
}

Trace trace_of(const Algorithm& algorithm, const BoundaryMatrix& matrix, ReduceOptions options) {
  Trace trace;
  options.observer = [&](std::int64_t round, double /*seconds*/, const RoundState& state) {
    trace.push_back({listed(state.lows), state.additions, state.essential_estimate});
    EXPECT_EQ(round, std::ssize(trace));
  };
  reduce(algorithm, matrix, options);
  return trace;
}

std::vector<SampleMatrix> samples(int count, std::int64_t columns, Field field) {
  std::vector<SampleMatrix> all = edge_case_matrices(field);
  for (int seed = 0; seed < count; ++seed) {
    all.push_back(random_matrix(seed, columns, field));
    if ((seed + seed / 4) % 2 == 1) all.back().matrix = all.back().matrix.widened();
  }
  return all;
}

SampleMatrix dense_sample(int vertices) {
  std::mt19937 random(1);
  std::vector<Cell> cells(vertices);
  for (int b = 0; b < vertices; ++b) {
    for (int a = 0; a < b; ++a) cells.push_back({1, {a, b}});
  }
  std::shuffle(cells.begin() + vertices, cells.end(), random);
  const std::int64_t first_triangle = std::ssize(cells);
  std::map<std::vector<std::int64_t>, std::int64_t> edge;
  for (std::int64_t j = vertices; j < first_triangle; ++j) edge[cells[j].faces] = j;
  for (const auto& [ends, j] : edge) {
    for (std::int64_t c = ends[1] + 1; c < vertices; ++c) {
      cells.push_back({2, {j, edge.at({ends[0], c}), edge.at({ends[1], c})}});
    }
  }
  std::shuffle(cells.begin() + first_triangle, cells.end(), random);
  return {"shuffled 2-skeleton", BoundaryMatrix::from_cells(cells)};
}

void expect_same_rounds(const Algorithm& candidate, const Algorithm& model,
                        const SampleMatrix& sample, const ReduceOptions& options) {
  SCOPED_TRACE(candidate.name + " on " + sample.name);
  ReduceOptions counted = options;
  counted.count_work = true;
  const Reduction expected = reduce(model, sample.matrix, counted);

  const Reduction timed = reduce(candidate, sample.matrix, options);
  EXPECT_EQ(listed(timed.lows), listed(expected.lows));
  EXPECT_EQ(timed.rounds, expected.rounds);
  EXPECT_EQ(timed.complete, expected.complete);

  EXPECT_TRUE(trace_of(candidate, sample.matrix, options) ==
              trace_of(model, sample.matrix, options));

  const WorkCounts work = reduce(candidate, sample.matrix, counted).work.value();
  EXPECT_EQ(work.additions, expected.work->additions);
  EXPECT_EQ(work.entries_touched, expected.work->entries_touched);
  EXPECT_EQ(work.peak_fill, expected.work->peak_fill);
}

}  // namespace lowstar
