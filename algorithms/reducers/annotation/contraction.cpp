#include "algorithms/reducers/annotation/contraction.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace lowstar::annotation {
namespace {

constexpr Note unmet = 0;
constexpr int sums_per_handout = 64;
constexpr int sums_in_cache = 1 << 17;

constexpr Note note_after(int column, std::int32_t link) {
  return Note{~static_cast<std::uint32_t>(column)} << 32 | static_cast<std::uint32_t>(link);
}
constexpr std::int32_t link_of(Note note) { return static_cast<std::int32_t>(note); }
constexpr int claimant_of(Note note) { return static_cast<int>(~(note >> 32)); }
constexpr bool holds_for(int column, Note note) { return note >= note_after(column - 1, 0); }

template <bool has_signs>
int sign_at(const Coefficient* coefficients, std::size_t k) {
  return has_signs && coefficients[k] != 1 ? -1 : 1;
}

}  // namespace

Contraction::Contraction(Field field, std::int64_t cells, std::int64_t columns, Note* notes,
                         const Team& team)
    : field_(field),
      cells_(static_cast<int>(cells)),
      notes_(notes),
      is_shared_(team.size() > 1),
      // Untouched memory is free. Once this is used up, columns are left over.
      sums_(std::min(columns, cells / 8 + (1 << 18)) + 1 +
            std::int64_t{sums_per_handout} * team.size()),
      workers_(team.size(), Worker(field)) {
  sums_[0] = ShortSum::of(0);
}

template <class Index>
void Contraction::take(const ColumnBatch<Index>& batch, int worker) {
  field_.is_binary() ? take_all<false>(batch, workers_[worker])
                     : take_all<true>(batch, workers_[worker]);
}

template void Contraction::take(const ColumnBatch<std::int32_t>&, int);
template void Contraction::take(const ColumnBatch<std::int64_t>&, int);

Contraction::Leftovers Contraction::leftovers(int worker) {
  return {workers_[worker].left.take(), std::exchange(workers_[worker].positives, {})};
}

void Contraction::finish(WorkTally& tally) {
  for (Worker& worker : workers_) {
    tally.add(std::exchange(worker.count, {}));
    worker.next_sum = worker.end_sum;
  }
  const std::int64_t fill =
      std::min<std::int64_t>(sums_handed_out_.exchange(1), std::ssize(sums_)) * ShortSum::width;
  tally.change_fill(fill);
  tally.change_fill(-fill);
}

template <bool has_signs, class Index>
void Contraction::take_all(const ColumnBatch<Index>& batch, Worker& worker) {
  Note* notes = notes_;
  const Coefficient minus_one = field_.negate(1);
  const bool is_shared = is_shared_;
  const auto take = [=, this, &worker](int j, auto rows, const Coefficient* coefficients) {
    int is_awkward = 0;
    for (std::size_t k = 0; has_signs && k < rows.size(); ++k) {
      is_awkward |= int{coefficients[k] != 1} & int{coefficients[k] != minus_one};
    }
    if (is_awkward != 0) return take_awkward<Index>(j, rows, coefficients, worker);

    const std::size_t last = rows.size() - 1;
    Note& low = notes[rows[last]];
    Note seen = read_note(low);
    Note least = ~Note{0};
    const auto link_at = [&](std::size_t k) -> std::uint32_t {
      if (k >= last) return 0;
      const Note note = read_note(notes[rows[k]]);
      least = std::min(least, note);
      return link_of(note) * sign_at<has_signs>(coefficients, k);
    };
    // Links add like the sums that they name, as long as two of every three cancel.
    const auto plus = [](std::uint32_t a, std::uint32_t b) { return has_signs ? a + b : a ^ b; };
    std::uint32_t sum = link_at(0);
    std::uint32_t mixed = 0;
    for (std::size_t k = 1; k < last; k += 2) {
      const std::uint32_t second = link_at(k);
      const std::uint32_t third = link_at(k + 1);
      mixed |= std::min({plus(sum, second), plus(sum, third), plus(second, third)});
      sum = plus(plus(sum, second), third);
    }
    if (has_signs && coefficients[last] == 1) sum = -sum;
    if ((seen | mixed | !holds_for(j, least)) == 0 &&
        replace_note(low, seen, note_after(j, static_cast<Link>(sum)), is_shared)) {
      return;
    }
    take_mixed<has_signs>(j, rows, coefficients, worker);
  };
  const auto fetch_sums = [=, this, is_wanted = worker.waits_for_sums](auto rows) {
    if (!is_wanted) return;
    for (const Index row : rows) {
      const Link link = link_of(read_note(notes[row]));
      __builtin_prefetch(sums_.data() + std::max((has_signs ? std::abs(link) : link) - cells_, 0));
    }
  };
  const std::int64_t additions_before = worker.count.additions;
  batch.template for_each<has_signs, 3, 4, 6>(notes, take, fetch_sums);
  worker.waits_for_sums =
      2 * (worker.count.additions - additions_before) > std::ssize(batch.cells) &&
      sums_handed_out_.load(std::memory_order_relaxed) > sums_in_cache;
}

/// For a column whose links do not simply cancel, or whose low is taken.
template <bool has_signs, class Rows>
void Contraction::take_mixed(int j, Rows rows, const Coefficient* signs, Worker& worker) {
  const auto sum_at = [&](std::size_t k) {
    const Link link = resolve(static_cast<int>(rows[k]), j, worker);
    const ShortSum sum = expand<has_signs>(link * sign_at<has_signs>(signs, k));
    worker.count.add(sum.size());
    return sum;
  };
  const std::size_t last = rows.size() - 1;
  ShortSum sum = last == 0 ? ShortSum::of(0) : sum_at(0);
  const auto add = [&](std::size_t k) {
    const ShortSum rest = sum.add<has_signs>(sum_at(k));
    if (!rest.empty()) worker.overflow.push_back(rest);
  };
  for (std::size_t k = 1; k < last; ++k) add(k);

  const int low = static_cast<int>(rows[last]);
  if (read_note(notes_[low]) == unmet && worker.overflow.empty() &&
      claim(low, j, sum, has_signs ? -sign_at<has_signs>(signs, last) : 1, worker)) {
    return;
  }
  add(last);
  write<has_signs>(sum, 1, worker);
  for (const ShortSum rest : worker.overflow) write<has_signs>(rest, 1, worker);
  worker.overflow.clear();
  close(j, worker);
}

/// For a column with other coefficients than links can hold.
template <class Index>
void Contraction::take_awkward(int j, std::span<const Index> rows, const Coefficient* coefficients,
                               Worker& worker) {
  // All before the first is written, since resolving may write another column.
  for (const Index row : rows) {
    worker.overflow.push_back(expand<true>(resolve(static_cast<int>(row), j, worker)));
  }
  for (const ShortSum sum : worker.overflow) write<true>(sum, *coefficients++, worker);
  worker.overflow.clear();
  close(j, worker);
}

/// What the row stands for in column j.
inline Contraction::Link Contraction::resolve(int row, int j, Worker& worker) {
  const Note note = read_note(notes_[row]);
  if (holds_for(j, note)) return link_of(note);
  make_critical(row, worker);
  return row + 1;
}

void Contraction::make_critical(int row, Worker& worker) {
  const Note critical = note_after(0, row + 1);
  Note seen = read_note(notes_[row]);
  do {
    if (seen == critical) return;
  } while (!replace_note(notes_[row], seen, critical, is_shared_));
  if (seen == unmet) return;
  // The claim is taken back, and its column is left over as the row minus what it stood for.
  for (const Link link : {row + 1, -link_of(seen)}) {
    field_.is_binary() ? write<false>(expand<true>(link), 1, worker)
                       : write<true>(expand<true>(link), 1, worker);
  }
  close(claimant_of(seen), worker);
}

template <bool has_signs>
inline ShortSum Contraction::expand(Link link) const {
  const Link unsigned_link = has_signs ? std::abs(link) : link;
  const int if_single = (unsigned_link - cells_ - 1) >> 31;
  const ShortSum sum =
      sums_[(unsigned_link - cells_) & ~if_single] | ShortSum::of(unsigned_link & if_single);
  return has_signs ? sum.negated_if(link >> 31) : sum;
}

/// Lets an unmet low stand for `sign` times the sum after column j, if it can.
[[gnu::always_inline]] inline bool Contraction::claim(int low, int j, ShortSum sum, int sign,
                                                      Worker& worker) {
  if (worker.next_sum == worker.end_sum) {
    const auto first = sums_handed_out_.fetch_add(sums_per_handout, std::memory_order_relaxed);
    if (first + sums_per_handout > std::ssize(sums_)) return false;
    worker.next_sum = static_cast<int>(first);
    worker.end_sum = worker.next_sum + sums_per_handout;
  }
  // A sum of fewer than two terms is its own link, and the next one overwrites it.
  sums_[worker.next_sum] = sum;
  const int if_kept = -int{sum.size() > 1};
  const Link link = ((cells_ + worker.next_sum) & if_kept) | (sum.only_term() & ~if_kept);
  worker.next_sum -= if_kept;
  Note seen = unmet;
  return replace_note(notes_[low], seen, note_after(j, sign * link), is_shared_);
}

template <bool has_signs>
[[gnu::always_inline]] inline void Contraction::write(ShortSum sum, Coefficient factor,
                                                      Worker& worker) const {
  const Coefficient opposite = field_.negate(factor);
  worker.left.make_room(ShortSum::width);
  for (int lane = 0; lane < ShortSum::width; ++lane) {
    worker.left.put<has_signs>(std::abs(sum[lane]) - 1, sum[lane] > 0 ? factor : opposite);
  }
}

inline void Contraction::close(int j, Worker& worker) {
  if (worker.left.close(j) == none) worker.positives.push_back(j);
}

}  // namespace lowstar::annotation
