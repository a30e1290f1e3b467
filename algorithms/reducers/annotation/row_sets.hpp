#pragma once

#include <vector>

#include "algorithms/base/interrupt.hpp"
#include "algorithms/reducers/annotation/ledger.hpp"
#include "algorithms/reducers/annotation/set_pool.hpp"

namespace lowstar::annotation {

/// `scale` times a sum of rows, in no order. Mod 2 only the rows count.
template <class Index>
struct Chain {
  std::span<const Index> rows;
  const Coefficient* coefficients = nullptr;
  Coefficient scale = 1;
};

/// The sums that the dead rows of one dimension stand for: a union-find whose parents are sets.
/// A set may name rows that have died since; it is rewritten when next needed, and stays so.
template <class Index>
class RowSets {
 public:
  explicit RowSets(Ledger<Index>& ledger) : input_(ledger.input), pool_(!field().is_binary()) {
    if (ledger.links.empty()) {
      ledger.links = zeroed<Index>(ledger.team, input_.columns());
      ledger.factors = zeroed<Coefficient>(ledger.team, field().is_binary() ? 0 : input_.columns());
    }
    states_ = ledger.states.data();
    links_ = ledger.links.data();
    factors_ = ledger.factors.data();
  }

  [[nodiscard]] Chain<Index> column(Index j) const {
    if (field().is_binary()) return {input_.column(j)};
    return {input_.column(j), input_.coefficients.data() + input_.offsets[j]};
  }

  /// Of a dead row.
  Chain<Index> meaning(Index row) {
    if (field().is_binary()) return {members(row)};
    if (states_[row] == in_link) return {members(row), factors_ + row};
    if (states_[row] == in_pool) return {members(row), pool_.coefficients(links_[row])};
    return solved_for_last(column(links_[row]));
  }

  /// Returns the low of column j, which dies of it, or none.
  [[gnu::flatten, gnu::noinline]] Index reduce(Index j) {
    refresh(input_.column(j));
    const Chain<Index> sum = sum_of(column(j));
    if (sum.rows.empty()) return none;
    const std::size_t last = sum.rows.size() - 1;
    const auto largest = std::ranges::max_element(sum.rows) - sum.rows.begin();
    std::swap(terms_[largest], terms_[last]);
    if (!field().is_binary()) std::swap(coefficients_[largest], coefficients_[last]);
    assign(terms_[last], solved_for_last(sum));
    return terms_[last];
  }

  /// The rows whose sums have turned out empty since the caller last cleared this.
  std::vector<Index>& emptied() { return emptied_; }

  [[nodiscard]] const AdditionCount& count() const { return count_; }
  [[nodiscard]] std::int64_t fill() const { return pool_.size(); }

 private:
  /// Set on an alive row's state while a sum holds it.
  static constexpr std::uint8_t held = 0x80;

  [[nodiscard]] const Field& field() const { return input_.field; }

  [[nodiscard]] std::span<const Index> members(Index row) const {
    const Index link = links_[row];
    if (states_[row] == in_link) return {links_ + row, 1};
    if (states_[row] == in_pool) return pool_[link];
    return {input_.rows.data() + input_.offsets[link],
            input_.rows.data() + input_.offsets[link + 1] - 1};
  }

  /// What the last row equals if the chain is zero.
  [[nodiscard]] Chain<Index> solved_for_last(const Chain<Index>& chain) const {
    const std::size_t last = chain.rows.size() - 1;
    if (field().is_binary()) return {chain.rows.first(last)};
    return {chain.rows.first(last), chain.coefficients,
            field().negate(field().inverse(chain.coefficients[last]))};
  }

  void assign(Index row, const Chain<Index>& sum) {
    if (sum.rows.empty()) {
      states_[row] = gone;
      emptied_.push_back(row);
      return;
    }
    if (sum.rows.size() == 1) {
      links_[row] = sum.rows[0];
      states_[row] = in_link;
    } else {
      links_[row] =
          states_[row] == in_pool ? pool_.replace(links_[row], sum.rows) : pool_.add(sum.rows);
      states_[row] = in_pool;
    }
    if (field().is_binary()) return;
    Coefficient* stored = sum.rows.size() == 1 ? factors_ + row : pool_.coefficients(links_[row]);
    for (std::size_t k = 0; k < sum.rows.size(); ++k) {
      stored[k] = field().multiply(sum.scale, sum.coefficients[k]);
    }
  }

  /// Rewrites the dead ones among `rows` in terms of alive rows, depth first.
  void refresh(std::span<const Index> rows) {
    push_dead(rows);
    while (!stack_.empty()) {
      const Index row = stack_.back();
      if (row < 0) {
        stack_.pop_back();
        assign(~row, sum_of(meaning(~row)));
      } else if (is_stale(row)) {
        stack_.back() = ~row;  // to be summed once its members are up to date
        push_dead(members(row));
      } else {
        stack_.pop_back();
      }
    }
  }

  [[nodiscard]] bool is_stale(Index row) const {
    if (states_[row] <= alive) return false;
    if (states_[row] == in_column) return true;
    for (const Index member : members(row)) {
      if (states_[member] != alive) return true;
    }
    return false;
  }

  void push_dead(std::span<const Index> rows) {
    for (const Index row : rows) {
      if (states_[row] > alive) stack_.push_back(row);
    }
  }

  /// In alive rows, and valid until the next call. No row of the chain may be stale.
  Chain<Index> sum_of(const Chain<Index>& chain) {
    if (count_.entries >= next_check_) {
      throw_if_interrupted();
      next_check_ = count_.entries + (1 << 16);
    }
    terms_.clear();
    return field().is_binary() ? sum_mod_two(chain.rows) : sum_mod_prime(chain);
  }

  Chain<Index> sum_mod_two(std::span<const Index> rows) {
    for (const Index row : rows) {
      if (states_[row] == gone) continue;
      if (states_[row] == alive) {
        terms_.push_back(row);
        continue;
      }
      const auto set = members(row);
      for (const Index member : set) terms_.push_back(member);
      count_.add(set.size() + 1);
    }
    if (terms_.size() < 2) return {terms_};

    std::uint8_t* states = states_;
    for (const Index term : terms_) states[term] ^= held;
    Index* kept = terms_.data();
    for (const Index term : terms_) {
      *kept = term;
      kept += states[term] / held;
      states[term] = alive;
    }
    return {{terms_.data(), kept}};
  }

  /// While a row is held, its factor is its coefficient in the sum.
  Chain<Index> sum_mod_prime(const Chain<Index>& chain) {
    const Field mod = field();
    const auto add = [&](Index row, Coefficient value) {
      if (states_[row] == alive) {
        states_[row] = alive | held;
        terms_.push_back(row);
        factors_[row] = value;
      } else {
        factors_[row] = mod.add(factors_[row], value);
      }
    };
    for (std::size_t k = 0; k < chain.rows.size(); ++k) {
      const Index row = chain.rows[k];
      if (states_[row] == gone) continue;
      const Coefficient factor = mod.multiply(chain.scale, chain.coefficients[k]);
      if ((states_[row] & ~held) == alive) {
        add(row, factor);
        continue;
      }
      const Chain<Index> set = meaning(row);
      for (std::size_t m = 0; m < set.rows.size(); ++m) {
        add(set.rows[m], mod.multiply(factor, set.coefficients[m]));
      }
      count_.add(set.rows.size() + 1);
    }
    coefficients_.resize(terms_.size());
    std::size_t kept = 0;
    for (const Index term : terms_) {
      states_[term] = alive;
      terms_[kept] = term;
      coefficients_[kept] = factors_[term];
      kept += factors_[term] != 0;
    }
    return {{terms_.data(), kept}, coefficients_.data()};
  }

  MatrixView<Index> input_;
  std::uint8_t* states_;
  Index* links_;
  Coefficient* factors_;
  SetPool<Index> pool_;
  std::vector<Index> stack_;
  std::vector<Index> terms_;
  Buffer<Coefficient> coefficients_;
  std::vector<Index> emptied_;
  AdditionCount count_;
  std::int64_t next_check_ = 0;
};

}  // namespace lowstar::annotation
