// What the formulas of the discrete families share.
#pragma once

#include "distributions/formula.h"

namespace mixwell::distributions {

constexpr const char* kNoChance =
    "a fixed argument gives it no chance. Move that argument off its bound, or leave it free";

// k log(k / mean) - (k - mean), for a count that may be 0.
template <class T>
T count_deviance(T k, T mean, T difference) {
  auto none = k == T(0);
  return select(none, mean, log_ratio(select(none, mean, k), mean, difference).deviance);
}

// What -log k! adds to a deviance.
struct MinusFactorialRemainder {
  static constexpr OperandSet kOperands = kVariate;

  template <class T>
  static void add(const Operands<T>& x, Density<T>& density) {
    density.value -= simd::factorial_remainder(x[0]);
  }
};

// What the binomial coefficient adds to the deviances of the successes and the failures.
struct ChoiceRemainder {
  static constexpr OperandSet kOperands = kVariate | bit(1);

  template <class T>
  static void add(const Operands<T>& x, Density<T>& density) {
    density.value += simd::factorial_remainder(x[1]) - simd::factorial_remainder(x[0]) -
                     simd::factorial_remainder(x[1] - x[0]);
  }
};

// A logarithm held to where its exponential is safe to multiply. Past that, a log density is linear
// in it to far more digits than a double has.
template <class T>
struct HeldLog {
  static constexpr double kLimit = simd::Batched<T> ? 250 : 3000;

  explicit HeldLog(T log) : held(min(max(log, T(-kLimit)), T(kLimit))), excess(log - held) {}

  // What the excess adds to a log density with these slopes far below and far above.
  T tail(T slope_below, T slope_above) const {
    T slope = select(excess < T(0), slope_below, slope_above);
    return select(slope == T(0), T(0), slope * excess);
  }

  T held;
  T excess;
};

}  // namespace mixwell::distributions
