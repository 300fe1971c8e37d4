// What a family's file is written with. docs/likelihoods.md describes the members of a family.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <tuple>

#include "distributions/call.h"
#include "distributions/generators.h"
#include "distributions/summary.h"
#include "simd/exp.h"
#include "simd/log.h"
#include "simd/log_gamma.h"

namespace mixwell::distributions {

using simd::abs;
using simd::any;
using simd::gamma_remainder;
using simd::kLogRootTwoPi;
using simd::log_one_plus;
using simd::log_ratio;
using simd::max;
using simd::min;
using simd::select;

// A term names the operands that it reads, and adds itself to a density. The partials of the
// logarithms, and the poles of the remainders, are left to the core: there they cost no division
// of their own and cancel exactly.
template <class... Term>
using TermList = std::tuple<Term...>;

template <std::size_t kOperand, int kSign>
struct SignedLog {
  static constexpr OperandSet kOperands = bit(kOperand);
  // These let a sum take one logarithm of a product.
  static constexpr std::size_t kLogged = kOperand;
  static constexpr double kLogSign = kSign;

  template <class T>
  static void add(const Operands<T>& x, Density<T>& density) {
    density.value += T(kSign) * simd::log(x[kOperand]);
  }
};

template <std::size_t kOperand>
using PlusLog = SignedLog<kOperand, 1>;
template <std::size_t kOperand>
using MinusLog = SignedLog<kOperand, -1>;

// The remainder of log Gamma at the sum of some operands.
template <int kSign, std::size_t... kOperand>
struct SignedRemainder {
  static constexpr OperandSet kOperands = (bit(kOperand) | ...);

  template <class T>
  static void add(const Operands<T>& x, Density<T>& density) {
    auto remainder = gamma_remainder((x[kOperand] + ...));
    density.value += T(kSign) * remainder.value;
    ((density.partials[kOperand] += T(kSign) * remainder.smooth_slope), ...);
  }
};

template <std::size_t... kOperand>
using PlusRemainder = SignedRemainder<1, kOperand...>;
template <std::size_t... kOperand>
using MinusRemainder = SignedRemainder<-1, kOperand...>;

// A core that is linear in one log(1 + x), with x >= 0, takes this as its last argument, and its
// family names the multiplier as LogFactor. A sum then needs only one logarithm, of a product.
struct LogOnePlus {
  template <class T>
  simd::LogRatio<T> operator()(T x) const {
    return log_one_plus(x);
  }
};

template <int kFactor>
struct FixedLogFactor {
  static constexpr OperandSet kOperands = 0;

  template <class T>
  static Density<T> at(const Operands<T>& /*x*/) {
    return {T(kFactor), {}};
  }
  static bool keeps_digits(const Call& /*call*/) { return true; }
};

// Turns a function of z = (y - location) / scale and its slope into the core of a family whose
// terms include -log scale.
template <class T>
Density<T> located_and_scaled(T value, T slope, T z, T scale) {
  T inverse = 1 / scale;
  T by_variate = slope * inverse;
  return {value, {by_variate, -by_variate, simd::multiply_add(slope, z, T(1)) * -inverse}};
}

// The limit at y = 0 of a density y^power g(y), given what it is there when the power is 0.
inline Density<Wide> limit_at_zero(Wide power, const Density<Wide>& without_power) {
  if (power == 0) return without_power;
  return {power > 0 ? -kInfinity : kInfinity, {}};
}

constexpr const char* kZeroNeedsUnitShape =
    "at 0 the density is zero or infinite unless the shape is fixed at 1. Drop such values, or "
    "replace them with a small positive number";

// The sum of function(y) over the observations.
template <class Function>
Wide sum_over(const Call& data, Function function) {
  Wide sum = 0;
  for (std::size_t i = 0; i < data.n; ++i) sum += function(Wide(data.value(0, i)));
  return sum;
}

// The sum of y - centre.
inline Wide sum_of_deviations(const Call& data, Wide centre) {
  return sum_over(data, [&](Wide y) { return y - centre; });
}

// The sum of log(y / centre).
inline Wide sum_of_log_ratios(const Call& data, Wide centre) {
  return sum_over(data, [&](Wide y) { return log_ratio(y, centre, y - centre).log; });
}

inline double mean_of(const Call& data) {
  const Wide first = data.value(0, 0);
  return static_cast<double>(first + sum_of_deviations(data, first) / data.n);
}

inline Range range_of(const Call& data) {
  Range range = {kInfinity, -kInfinity};
  for (std::size_t i = 0; i < data.n; ++i) {
    range = {std::min(range.lowest, data.value(0, i)), std::max(range.highest, data.value(0, i))};
  }
  return range;
}

inline Summary summary_at(double centre, const Call& data, const std::array<Wide, 3>& sums) {
  return {static_cast<double>(data.n), {centre}, sums};
}

}  // namespace mixwell::distributions
