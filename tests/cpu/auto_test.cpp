#include "algorithms/auto.hpp"

#include <gtest/gtest.h>

#include "algorithms/core/reduce.hpp"
#include "harness/verify/sample_matrices.hpp"

namespace lowstar {
namespace {

TEST(Auto, RecordsItsPick) {
  const auto pick = [](Field field) {
    return reduce(auto_algorithm(), random_matrix(2, 500, field).matrix).details.at("picked");
  };
  EXPECT_EQ(pick(Field()), "annotation");
  EXPECT_EQ(pick(Field(3)), "twist");
}

TEST(Auto, CountsAContextThatDoesNotExistYet) {
  const auto on_device = [](std::int64_t tetrahedra, bool context_exists) {
    return device_should_be_faster(tetrahedra, 25 * tetrahedra, context_exists);
  };
  EXPECT_FALSE(on_device(10'000, true));
  EXPECT_TRUE(on_device(5'000'000, true));
  EXPECT_FALSE(on_device(5'000'000, false));
  EXPECT_TRUE(on_device(500'000'000, false));
}

}  // namespace
}  // namespace lowstar
