#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "algorithms/base/memory.hpp"
#include "algorithms/matrix/dualize.hpp"
#include "algorithms/reducers/annotation/contraction.hpp"
#include "algorithms/reducers/annotation/dense_echelon.hpp"
#include "algorithms/reducers/cpu/cpu.hpp"
#include "algorithms/reducers/reduce.hpp"
#include "datasets/generators/generators.hpp"
#include "harness/verify/sample_matrices.hpp"

namespace lowstar {
namespace {

using annotation::Team;

class AnnotationMod : public testing::TestWithParam<int> {
 protected:
  static Field field() { return Field(GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(Primes, AnnotationMod, testing::Values(2, 3, 11, 65521),
                         testing::PrintToStringParamName());

void expect_lows(const BoundaryMatrix& matrix, const Lows& expected, const std::string& name) {
  for (const int threads : {1, 2, 5}) {
    EXPECT_TRUE(reduce(annotation_algorithm(), matrix, {.threads = threads}).lows == expected)
        << name << ", " << threads << " threads";
  }
  EXPECT_TRUE(reduce(annotation_algorithm(), matrix.widened()).lows == expected) << name;
}

void expect_standard_lows(const BoundaryMatrix& matrix, const std::string& name) {
  expect_lows(matrix, reduce(standard_algorithm(), matrix).lows, name);
}

/// Multiplies one cell in `every` by a unit, which changes coefficients but no pair.
BoundaryMatrix rescaled(const BoundaryMatrix& matrix, int every, bool signs_only) {
  const Field field = matrix.field();
  if (field.is_binary()) return matrix;
  std::mt19937 random(every);
  std::vector<Cell> cells = matrix.cells();
  std::vector<Coefficient> units;
  for (Cell& cell : cells) {
    const auto unit = signs_only ? field.prime() - 1 : 1 + random() % (field.prime() - 1);
    units.push_back(random() % every == 0 ? unit : 1);
    for (std::size_t k = 0; k < cell.faces.size(); ++k) {
      cell.coefficients[k] *= std::int64_t{units.back()} * field.inverse(units[cell.faces[k]]);
    }
  }
  return BoundaryMatrix::from_cells(cells, field);
}

/// Triangles on a square grid whose sides are glued into a Klein bottle, in a random order.
BoundaryMatrix klein_bottle(int side, Field field) {
  std::mt19937 random(side);
  const auto vertex = [side](int x, int y) {
    return x == side ? (2 * side - y) % side : x * side + y % side;
  };
  std::vector<std::array<int, 3>> triangles;
  for (int x = 0; x < side; ++x) {
    for (int y = 0; y < side; ++y) {
      triangles.push_back({vertex(x, y), vertex(x + 1, y), vertex(x + 1, y + 1)});
      triangles.push_back({vertex(x, y), vertex(x, y + 1), vertex(x + 1, y + 1)});
    }
  }
  std::shuffle(triangles.begin(), triangles.end(), random);
  std::vector<Cell> cells(static_cast<std::size_t>(side) * side);
  std::map<std::pair<int, int>, std::int64_t> edges;
  const auto edge = [&](int from, int to) {
    const auto [found, is_new] = edges.try_emplace({from, to}, std::ssize(cells));
    if (is_new) cells.push_back({1, {from, to}, {-1, 1}});
    return found->second;
  };
  for (auto& corners : triangles) {
    std::sort(corners.begin(), corners.end());
    const auto [a, b, c] = corners;
    cells.push_back({2, {edge(b, c), edge(a, c), edge(a, b)}, {1, -1, 1}});
  }
  return BoundaryMatrix::from_cells(cells, field);
}

// Top cells that are fewer than their faces take the path for meshes, whether or not they form one.
TEST_P(AnnotationMod, AgreesWithStandardOnSmallMatricesOfEveryKind) {
  for (int seed = 0; seed < 120; ++seed) {
    const auto [name, full] = random_matrix(seed, 30 + 5 * seed, field());
    std::vector<Cell> cells = full.cells();
    const int top = full.top_dimension();
    for (std::size_t j = 0; j < cells.size() && seed % 4 != 2 && seed % 3 != 0; ++j) {
      if (cells[j].dim == top && j % 8 != 0) cells[j] = {};
    }
    const auto matrix =
        rescaled(BoundaryMatrix::from_cells(cells, field()), 1 + seed % 7, seed % 5 < 3);
    expect_standard_lows(matrix, name);
    expect_standard_lows(dualize(matrix, 1), name + ", dual");
  }
}

// Large enough for the work to be split among threads.
TEST_P(AnnotationMod, AgreesWithStandardOnImages) {
  const Data image = generate({.name = "noise", .points = 22, .seed = 1});
  const BoundaryMatrix matrix =
      build_complex(image, {.pixels = Pixels::vertices, .field = field()}).filtration.matrix;
  const Lows expected = reduce(standard_algorithm(), matrix).lows;
  expect_lows(matrix, expected, "as built");
  expect_lows(rescaled(matrix, 2, true), expected, "with random signs");
  expect_lows(rescaled(matrix, 50, false), expected, "with other units");
  expect_standard_lows(dualize(matrix, 1), "dual");
  for (const int seed : {2, 6, 10}) {
    const auto [name, grid] = random_matrix(seed, 30000, field());
    expect_standard_lows(grid, name);
  }
}

// Noise leaves so much after one contraction that more follow, and in 4-D two dimensions have them.
TEST_P(AnnotationMod, AgreesWithTwistWhereContractionsRepeat) {
  for (const auto& [dimension, side] : {std::pair{3, 32}, std::pair{4, 9}}) {
    const Data image = generate({.name = "float-noise", .points = side, .dimension = dimension});
    const BoundaryMatrix matrix = build_complex(image, {.field = field()}).filtration.matrix;
    const Lows expected = reduce(twist_algorithm(), matrix).lows;
    expect_lows(matrix, expected, "as built");
    if (!field().is_binary())
      expect_lows(rescaled(matrix, 20, false), expected, "with other units");
  }
}

TEST_P(AnnotationMod, FindsThatAKleinBottleHasAVoidOnlyModTwo) {
  const BoundaryMatrix matrix = klein_bottle(70, field());
  expect_standard_lows(matrix, "Klein bottle");
  const Lows lows = reduce(annotation_algorithm(), matrix).lows;
  EXPECT_EQ(lows[matrix.columns() - 1] == none, field().is_binary());
}

// The pass over either end gives up late, and others take over what it has begun.
TEST_P(AnnotationMod, AgreesWithTwistWhereOneCellSpoilsALargeMesh) {
  const std::vector<Cell> surface = klein_bottle(60, field()).cells();
  const Cell first_triangle = *std::ranges::find(surface, 2, &Cell::dim);
  const std::map<std::string, Cell> spoilers{{"a third triangle on an edge", first_triangle},
                                             {"an edge with one end", {1, {7}}},
                                             {"an edge with three ends", {1, {7, 8, 9}}},
                                             {"an empty triangle", {2}},
                                             {"an empty top dimension", {3}}};
  for (const auto& [name, spoiler] : spoilers) {
    std::vector<Cell> cells = surface;
    cells.push_back(spoiler);
    const auto matrix = BoundaryMatrix::from_cells(cells, field());
    ASSERT_GT(matrix.columns(), small_matrix_columns);
    expect_lows(matrix, reduce(twist_algorithm(), matrix).lows, name);
  }
}

TEST_P(AnnotationMod, AgreesWithStandardWhereMostColumnsArePositive) {
  const Data points = generate({.name = "sphere", .points = 56, .seed = 1});
  expect_standard_lows(build_complex(points, {.threshold = 3, .field = field()}).filtration.matrix,
                       "Rips");
  const auto [name, matrix] = random_matrix(4, 22000, field());
  expect_standard_lows(matrix, name);
}

TEST_P(AnnotationMod, AgreesWithStandardWhereSumsTurnDense) {
  const Data simplices = generate({.name = "shuffled", .points = 52, .seed = 1});
  const BoundaryMatrix matrix = build_complex(simplices, {.field = field()}).filtration.matrix;
  expect_lows(matrix, mirror_lows(reduce(standard_algorithm(), dualize(matrix, 1)).lows, true, 1),
              "shuffled");
}

TEST(Annotation, StopsAtTheMemoryLimit) {
  const Data simplices = generate({.name = "shuffled", .points = 150, .seed = 1});
  const BoundaryMatrix matrix = build_complex(simplices, {.field = Field(3)}).filtration.matrix;
  const MemoryLimit limit(20'000'000);
  EXPECT_THROW(reduce(annotation_algorithm(), matrix, {.threads = 2}), MemoryLimitError);
}

// What happens when one thread gets ahead of another.
TEST(Contraction, TakesBackAClaimWhenAnEarlierColumnComesLate) {
  const auto matrix = BoundaryMatrix::from_cells(
      {{0}, {0}, {0}, {1, {1, 2}, {1, 1}}, {1, {0, 1}, {1, -1}}}, Field(5));
  Team::gather(1, [&](Team& team) {
    std::vector<annotation::Note> notes(5);
    annotation::Contraction contraction(matrix.field(), 5, 2, notes.data(), team);
    for (const int column : {4, 3}) {
      matrix.visit([&]<class Index>(const MatrixView<Index>& view) {
        annotation::ColumnBatch<Index> batch;
        batch.cells.assign(1, column);
        batch.locate(view);
        contraction.take(batch, 0);
      });
    }
    const auto [columns, positives] = contraction.leftovers(0);
    EXPECT_TRUE(positives.empty());
    EXPECT_EQ(columns.cells, (Buffer<int>{4}));
    EXPECT_EQ(columns.rows, (Buffer<int>{0, 1}));
    EXPECT_EQ(columns.coefficients, (Buffer<Coefficient>{4, 1}));
  });
}

TEST(Contraction, LeavesColumnsOverOnceItHasNoRoomForTheirSums) {
  constexpr int edges = 100;
  std::vector<Cell> cells(2 + edges);
  for (int k = 0; k < edges; ++k) cells.push_back({1, {0, 1, 2 + k}});
  const auto matrix = BoundaryMatrix::from_cells(cells);
  Team::gather(1, [&](Team& team) {
    std::vector<annotation::Note> notes(cells.size());
    // Told of no columns, it has room for only one handout of 64 sums.
    annotation::Contraction contraction(matrix.field(), matrix.columns(), 0, notes.data(), team);
    matrix.visit([&]<class Index>(const MatrixView<Index>& view) {
      annotation::ColumnBatch<Index> batch;
      for (int k = 0; k < edges; ++k) batch.cells.push_back(2 + edges + k);
      batch.locate(view);
      contraction.take(batch, 0);
    });
    const annotation::ColumnList left = contraction.leftovers(0).columns;
    ASSERT_EQ(left.size(), edges - 64);
    for (int k = 0; k < left.size(); ++k) EXPECT_EQ(left.low(k), left.cells[k] - edges);
  });
}

TEST(ShortSum, KeepsEveryTermThatDoesNotCancel) {
  using annotation::ShortSum;
  std::mt19937 random(1);
  for (int trial = 0; trial < 500; ++trial) {
    std::map<int, int> expected;
    std::map<int, int> found;
    const auto count = [](std::map<int, int>& totals, ShortSum sum) {
      for (int lane = 0; lane < ShortSum::width; ++lane) {
        if (sum[lane] != 0) totals[std::abs(sum[lane])] += sum[lane] > 0 ? 1 : -1;
      }
      std::erase_if(totals, [](const auto& total) { return total.second == 0; });
    };
    std::array sums{ShortSum::of(0), ShortSum::of(0)};
    for (int k = 0; k < trial % 10; ++k) {
      const auto term = ShortSum::of(static_cast<int>(random() % 9) - 4);
      count(expected, term);
      count(found, sums[k % 2].add<true>(term));
    }
    const ShortSum rest = sums[0].add<true>(sums[1]);
    count(found, sums[0]);
    count(found, rest);
    EXPECT_EQ(found, expected) << trial;
    EXPECT_TRUE(rest.empty() || sums[0].size() == ShortSum::width) << trial;
  }
}

TEST(ColumnWriter, EndsAColumnWithItsLargestRowThatDoesNotCancel) {
  annotation::ColumnWriter writer(Field(5));
  const auto write = [&](int cell, const std::vector<std::pair<int, Coefficient>>& entries) {
    writer.make_room(entries.size());
    for (const auto& [row, coefficient] : entries) writer.put<true>(row, coefficient);
    return writer.close(cell);
  };
  EXPECT_EQ(write(10, {{7, 2}, {3, 1}, {none, 1}, {7, 3}, {0, 4}, {3, 1}}), 3);
  EXPECT_EQ(write(11, {{0, 1}, {0, 4}}), none);
  EXPECT_EQ(write(12, {{5, 3}, {0, 1}}), 5);
  const annotation::ColumnList list = writer.take();
  EXPECT_EQ(list.cells, (Buffer<int>{10, 12}));
  EXPECT_EQ(list.offsets, (Buffer<int>{0, 2, 4}));
  EXPECT_EQ(list.rows, (Buffer<int>{0, 3, 0, 5}));
  EXPECT_EQ(list.coefficients, (Buffer<Coefficient>{4, 2, 1, 3}));
  EXPECT_EQ(writer.take().size(), 0);
}

// A pass over the column for each low that cancels would take minutes.
TEST_P(AnnotationMod, ClosesALongColumnOfWhichNearlyAllCancels) {
  constexpr int rows = 200'000;
  std::vector<annotation::Term> terms{{0, 1}, {5, 1}};
  for (int row = 1; row < rows; ++row) {
    terms.push_back({row, 1});
    terms.push_back({row, field().negate(1)});
  }
  std::shuffle(terms.begin(), terms.end(), std::mt19937(1));
  annotation::ColumnWriter writer(field());
  writer.make_room(terms.size());
  for (const auto& [row, coefficient] : terms) {
    field().is_binary() ? writer.put<false>(row, coefficient) : writer.put<true>(row, coefficient);
  }
  EXPECT_EQ(writer.close(rows), 5);
  const annotation::ColumnList list = writer.take();
  EXPECT_EQ(list.rows, (Buffer<int>{0, 5}));
  EXPECT_EQ(list.coefficients, Buffer<Coefficient>(field().is_binary() ? 0 : 2, 1));
}

TEST(DenseEchelon, FindsTheLowsOfRandomColumns) {
  for (const int prime : {2, 3, 127, 131, 65521}) {
    constexpr int rows = 400;
    const Field field(prime);
    std::mt19937 random(prime);
    std::vector<Cell> cells(rows);
    Buffer<int> lows(rows, none);
    Team::gather(2, [&](Team& team) {
      annotation::DenseEchelon echelon(std::vector<bool>(rows, true), field, team);
      while (echelon.has_alive_rows()) {
        std::set<int> faces;
        while (faces.size() < 5) faces.insert(static_cast<int>(random() % rows));
        Cell& cell = cells.emplace_back(Cell{1, {faces.begin(), faces.end()}});
        std::vector<annotation::Term> column;
        for (const int face : faces) {
          column.push_back({face, static_cast<Coefficient>(1 + random() % (prime - 1))});
          cell.coefficients.push_back(column.back().coefficient);
        }
        lows.push_back(echelon.insert(column));
      }
    });
    const auto matrix = BoundaryMatrix::from_cells(cells, field);
    EXPECT_TRUE(reduce(standard_algorithm(), matrix).lows == Lows(lows)) << prime;
  }
}

TEST(Team, CommitsInOrderUntilToldToStop) {
  Team::gather(4, [](Team& team) {
    std::vector<std::int64_t> slots(team.slots());
    std::vector<std::int64_t> committed;
    team.in_order(
        1000, [&](std::int64_t task, int /*worker*/, int slot) { slots[slot] = task; },
        [&](int slot) {
          committed.push_back(slots[slot]);
          return slots[slot] < 699;
        });
    std::vector<std::int64_t> expected(700);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(committed, expected);
  });
}

TEST(Team, RunsAJobOnceBesideItsSteps) {
  for (const int threads : {1, 2, 5}) {
    Team::gather(threads, [](Team& team) {
      for (int round = 1, jobs = 0; round <= 200; ++round) {
        std::atomic<int> tasks = 0;
        team.beside([&] { ++jobs; }, [&] { team.share(round, [&](auto, int) { ++tasks; }); });
        EXPECT_EQ(jobs, round);
        EXPECT_EQ(tasks, round);
      }
      const auto fail = [] { throw InputError("failed"); };
      EXPECT_THROW(team.beside(fail, [] {}), InputError);
      EXPECT_THROW(team.beside([] {}, fail), InputError);
    });
  }
}

TEST(Team, PassesOnAFailureOfEitherStage) {
  for (const bool in_commit : {false, true}) {
    std::atomic<int> calls = 0;
    const auto fail_once = [&](bool is_due) {
      if (is_due && ++calls == 50) throw InputError("failed");
      return true;
    };
    const auto lead = [&](Team& team) {
      team.in_order(
          1000, [&](std::int64_t, int, int) { fail_once(!in_commit); },
          [&](int) { return fail_once(in_commit); });
    };
    EXPECT_THROW(Team::gather(4, lead), InputError);
  }
}

}  // namespace
}  // namespace lowstar
