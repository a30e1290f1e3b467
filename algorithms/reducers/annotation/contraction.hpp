#pragma once

#include <atomic>
#include <vector>

#include "algorithms/reducers/annotation/column_batch.hpp"
#include "algorithms/reducers/annotation/column_list.hpp"
#include "algorithms/reducers/annotation/short_sum.hpp"
#include "algorithms/reducers/cpu/work_tally.hpp"

namespace lowstar::annotation {

/// One pass over a dimension, once the one below is done. A column that is the first to hold its
/// low keeps it, and for later columns the low stands for the sum of the other rows, written in the
/// critical rows: those first met in any other way. In an image that sum is nearly always empty or
/// one that a neighbour has already. All other columns are left over, in critical rows.
///
/// Making a row critical is never wrong, so threads need not wait for each other: a column does it
/// to any row that no earlier column has claimed yet, and a later claimant is then left over too.
class Contraction {
 public:
  /// The note that a negative cell's row must have at the start. The others' must be zero.
  static constexpr Note dropped = ~Note{0} << 32;

  /// What a worker could not pair.
  struct Leftovers {
    ColumnList columns;
    std::vector<int> positives;
  };

  /// `cells` is the size of the matrix. `columns`, the most in one pass, bounds the room for sums.
  Contraction(Field field, std::int64_t cells, std::int64_t columns, Note* notes, const Team& team);

  /// Takes any columns, on any thread. The closer they come to ascending, the less is left over.
  template <class Index>
  void take(const ColumnBatch<Index>& batch, int worker);

  /// Since the worker's last call.
  Leftovers leftovers(int worker);

  /// Ends the pass. The next may begin once the notes of the rows left over are zero again.
  void finish(WorkTally& tally);

 private:
  /// 0 for nothing, a critical row plus 1, or `cells_` plus a sum's number; times a sign. A note
  /// holds a link and, above it, the complement of the column after which it is true.
  using Link = ShortSum::Term;

  struct alignas(64) Worker {
    explicit Worker(Field field) : left(field) {}

    ColumnWriter left;
    std::vector<int> positives;
    Buffer<ShortSum> overflow;    ///< the terms of a column that its sum has no room for
    bool waits_for_sums = false;  ///< its last batch read many, and they outgrow the cache
    int next_sum = 0;
    int end_sum = 0;
    AdditionCount count;
  };

  template <bool has_signs, class Index>
  void take_all(const ColumnBatch<Index>& batch, Worker& worker);
  template <bool has_signs, class Rows>
  void take_mixed(int j, Rows rows, const Coefficient* signs, Worker& worker);
  template <class Index>
  void take_awkward(int j, std::span<const Index> rows, const Coefficient* coefficients,
                    Worker& worker);

  Link resolve(int row, int j, Worker& worker);
  void make_critical(int row, Worker& worker);
  template <bool has_signs>
  [[nodiscard]] ShortSum expand(Link link) const;
  bool claim(int low, int j, ShortSum sum, int sign, Worker& worker);
  template <bool has_signs>
  void write(ShortSum sum, Coefficient factor, Worker& worker) const;
  static void close(int j, Worker& worker);

  Field field_;
  int cells_;
  Note* notes_;
  bool is_shared_;
  /// Links to critical rows. A longer sum is not substituted, since every sum built on it would
  /// copy it again.
  Buffer<ShortSum> sums_;
  std::vector<Worker> workers_;
  alignas(64) std::atomic<std::int64_t> sums_handed_out_ = 1;
};

}  // namespace lowstar::annotation
