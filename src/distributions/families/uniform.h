// 1 / (beta - alpha), from alpha to beta
#pragma once

#include "distributions/formula.h"

namespace mixwell::distributions {

struct Uniform {
  static constexpr Signature kSignature = {"uniform",
                                           {{"y", kReal}, {"alpha", kReal}, {"beta", kReal}}};

  struct MinusLogWidth {
    static constexpr OperandSet kOperands = bit(1) | bit(2);

    template <class T>
    static void add(const Operands<T>& x, Density<T>& density) {
      density.value -= simd::log_of_any(x[2] - x[1]);
    }
  };
  using Terms = TermList<MinusLogWidth>;

  template <class T>
  static Density<T> core(T y, T alpha, T beta) {
    T height = 1 / (beta - alpha);
    T inside = select(y >= alpha && y <= beta, T(0), T(-kInfinity));
    return {select(alpha < beta, inside, T(kNaN)), {T(0), height, -height}};
  }

  static const char* objection(double y, double alpha, double beta) {
    if (alpha >= beta) return "alpha is not below beta. Swap or widen the bounds";
    return y < alpha || y > beta ? "it is outside the bounds. Widen them, or leave them free"
                                 : nullptr;
  }

  static Summary summarise(const Call& data) {
    const Range range = range_of(data);
    return summary_at(range.lowest, data, {range.highest});
  }

  static Density<Wide> spread(const Summary& summary, Wide /*alpha*/, Wide beta) {
    const Wide highest = summary.sums[0];
    return {highest > beta ? -kInfinity : 0, {}};
  }

  static Wide draw(Random& random, Wide alpha, Wide beta) {
    return alpha < beta ? alpha + (beta - alpha) * random.uniform() : kNaN;
  }
};

}  // namespace mixwell::distributions
