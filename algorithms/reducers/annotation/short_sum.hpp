#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace lowstar::annotation {

/// Up to four terms, in any lanes of one register; the other lanes are zero. Mod an odd prime a
/// term has a sign, and may repeat. Nothing here branches, since nothing here could be predicted.
class ShortSum {
 public:
  using Term = std::int32_t;
  static constexpr int width = 4;

  ShortSum() = default;
  static ShortSum of(Term term) { return ShortSum(Lanes{term}); }

  [[nodiscard]] Term operator[](int lane) const { return lanes_[lane]; }

  [[nodiscard]] bool empty() const {
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(lanes_);
    return (halves[0] | halves[1]) == 0;
  }

  [[nodiscard]] int size() const { return width + total(lanes_ == 0); }

  /// Of a sum of one term, that term; of an empty one, zero.
  [[nodiscard]] Term only_term() const { return total(lanes_); }

  /// `mask` is 0 or -1.
  [[nodiscard]] ShortSum negated_if(Term mask) const { return ShortSum((lanes_ ^ mask) - mask); }

  /// At most one of the two may have terms.
  [[nodiscard]] ShortSum operator|(ShortSum other) const { return ShortSum(lanes_ | other.lanes_); }

  /// Returns the terms of `addend` that found neither their opposite nor a free lane.
  template <bool has_signs>
  ShortSum add(ShortSum addend) {
    Lanes rest = addend.lanes_;
    for (int turn = 0; turn < width; ++turn, rest = rotated(rest)) {
      const Lanes cancels = lanes_ == (has_signs ? -rest : rest);
      lanes_ &= ~cancels;
      rest &= ~cancels;
    }
    for (int turn = 0; turn < width; ++turn, rest = rotated(rest)) {
      const Lanes moves = rest & (lanes_ == 0);
      lanes_ |= moves;
      rest ^= moves;
    }
    return ShortSum(rest);
  }

 private:
  using Lanes = Term __attribute__((vector_size(width * sizeof(Term))));

  explicit ShortSum(Lanes lanes) : lanes_(lanes) {}

  static Lanes rotated(Lanes lanes) { return Lanes{lanes[1], lanes[2], lanes[3], lanes[0]}; }

  static Term total(Lanes lanes) {
    using Bits = std::uint32_t __attribute__((vector_size(sizeof(Lanes))));  // which may wrap
    auto sums = std::bit_cast<Bits>(lanes) + std::bit_cast<Bits>(rotated(lanes));
    sums += Bits{sums[2], sums[3], sums[0], sums[1]};
    return static_cast<Term>(sums[0]);
  }

  Lanes lanes_;
};

}  // namespace lowstar::annotation
