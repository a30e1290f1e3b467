#include <gtest/gtest.h>

#include "tests/rounds/reordering_executor.hpp"

namespace lowstar {
namespace {

TEST(Rounds, DoNotDependOnTheOrderOfStepsOrTheSizeOfThePool) {
  for (const Order order : {Order::reversed, Order::shuffled}) {
    for (const SampleMatrix& sample : samples(12, 300)) {
      expect_same_rounds_on<ReorderingExecutor>(order, sample, {.threads = 1});
    }
  }
}

TEST(Rounds, DoNotDependOnTheOrderWhereColumnsTurnDense) {
  expect_same_rounds_on<ReorderingExecutor>(Order::shuffled, dense_sample(20), {.threads = 1});
}

TEST(Rounds, DoNotDependOnTheThreads) {
  for (const Algorithm& algorithm : {leftmost_algorithm(), pms_algorithm(), morse_algorithm()}) {
    for (int seed = 0; seed < 4; ++seed) {
      const BoundaryMatrix matrix = random_matrix(seed, 3000).matrix;
      EXPECT_TRUE(trace_of(algorithm, matrix, {.threads = 4}) ==
                  trace_of(algorithm, matrix, {.threads = 1}))
          << algorithm.name << ", seed " << seed;
    }
  }
}

}  // namespace
}  // namespace lowstar
