#include "algorithms/reducers/annotation/column_list.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace lowstar::annotation {
namespace {

/// Each low that cancels costs a pass over the column. After so many, sorting it is cheaper.
constexpr int cancellations_before_sorting = 32;

}  // namespace

std::vector<std::span<const ColumnList>> group_lists(std::span<const ColumnList> lists,
                                                     std::int64_t least) {
  std::vector<std::span<const ColumnList>> groups;
  while (!lists.empty()) {
    std::size_t count = 0;
    for (std::int64_t size = 0; size < least && count < lists.size(); ++count)
      size += lists[count].size();
    groups.push_back(lists.first(count));
    lists = lists.subspan(count);
  }
  return groups;
}

void ColumnWriter::grow(std::size_t entries) {
  if (!fits_narrow(0, static_cast<std::int64_t>(end_ + entries))) throw std::bad_alloc();
  list_.rows.resize(end_ + entries + 1024);
  if (!field_.is_binary()) list_.coefficients.resize(list_.rows.size());
}

int ColumnWriter::close(int cell) {
  int* rows = list_.rows.data();
  const std::size_t begin = list_.offsets.back();
  for (int cancellations = 0; begin < end_;) {
    // Row and place in one number, so that the search needs no branch.
    std::uint64_t largest = 0;
    std::uint64_t second = 0;
    for (std::size_t k = begin; k < end_; ++k) {
      const std::uint64_t entry = static_cast<std::uint64_t>(rows[k] + 1) << 32 | k;
      second = std::max(second, std::min(largest, entry));
      largest = std::max(largest, entry);
    }
    const auto place = static_cast<std::uint32_t>(largest);
    const int low = rows[place];
    if (largest >> 32 != second >> 32) {
      std::swap(rows[place], rows[end_ - 1]);
      if (!field_.is_binary()) std::swap(list_.coefficients[place], list_.coefficients[end_ - 1]);
    } else if (!gather_low(low)) {
      if (++cancellations == cancellations_before_sorting) gather_all();
      continue;
    }
    list_.cells.push_back(cell);
    list_.offsets.push_back(static_cast<int>(end_));
    return low;
  }
  return none;
}

/// Replaces the entries of a repeated low by one at the end. False if they cancel instead.
bool ColumnWriter::gather_low(int low) {
  Coefficient sum = 0;
  const std::size_t end = std::exchange(end_, list_.offsets.back());
  for (std::size_t k = end_; k < end; ++k) {
    const Term term = term_at(k);
    if (term.row == low) {
      sum = field_.add(sum, term.coefficient);
    } else {
      append(term);
    }
  }
  if (sum != 0) append({low, sum});
  return sum != 0;
}

/// Leaves the open column with no row twice.
void ColumnWriter::gather_all() {
  Buffer<Term> terms;
  const std::size_t end = std::exchange(end_, list_.offsets.back());
  for (std::size_t k = end_; k < end; ++k) terms.push_back(term_at(k));
  std::ranges::sort(terms, {}, &Term::row);
  for (auto next = terms.begin(); next != terms.end();) {
    Term sum{next->row, 0};
    for (; next != terms.end() && next->row == sum.row; ++next) {
      sum.coefficient = field_.add(sum.coefficient, next->coefficient);
    }
    if (sum.coefficient != 0) append(sum);
  }
}

inline Term ColumnWriter::term_at(std::size_t place) const {
  return {list_.rows[place], field_.is_binary() ? Coefficient{1} : list_.coefficients[place]};
}

inline void ColumnWriter::append(Term term) {
  field_.is_binary() ? put<false>(term.row, term.coefficient)
                     : put<true>(term.row, term.coefficient);
}

ColumnList ColumnWriter::take() {
  ColumnList taken{
      list_.cells, list_.offsets, Buffer<int>(list_.rows.data(), list_.rows.data() + end_), {}};
  if (!field_.is_binary()) {
    taken.coefficients.assign(list_.coefficients.data(), list_.coefficients.data() + end_);
  }
  list_.cells.clear();
  list_.offsets.resize(1);
  end_ = 0;
  return taken;
}

}  // namespace lowstar::annotation
