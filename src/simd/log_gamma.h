// The gamma function without its leading terms.
//
// log Gamma(x) = x log x - x + remainder(x). In a density the leading terms nearly cancel one
// another, so formulas gather them into deviances (log.h) and add the small remainders apart.
#pragma once

#include "simd/log.h"
#include "simd/number.h"

namespace mixwell::simd {

constexpr double kLogRootTwoPi = 0.9189385332046728;

template <class T>
struct GammaRemainder {
  T value;
  // The derivative is smooth_slope - 1 / x. Formulas add the poles themselves, since those of two
  // remainders must often cancel exactly.
  T smooth_slope;
};

// In a batch, x is between 1e-100 and 1e100.
template <class T>
[[gnu::noinline, gnu::flatten]] GammaRemainder<T> gamma_remainder(T x) {
  // Stirling's series and its derivative, in powers of 1 / z^2. They serve from z = 8 on.
  constexpr double kSeries[] = {1.0 / 12,   -1.0 / 360,      1.0 / 1260, -1.0 / 1680,
                                1.0 / 1188, -691.0 / 360360, 1.0 / 156};
  constexpr double kSlopes[] = {1.0 / 12,  -1.0 / 120,     1.0 / 252, -1.0 / 240,
                                1.0 / 132, -691.0 / 32760, 1.0 / 12};
  // (x + 1) ... (x + 7) = (x + 4) f(u) with u = x (x + 8); and the derivative of f.
  constexpr double kRising[] = {1260, 369, 34, 1};
  constexpr double kRisingSlope[] = {369, 68, 3};

  const auto small = x < T(8);
  const T z = select(small, x + 8, x);
  const T w = 1 / z;
  const T w2 = w * w;
  T value = multiply_add(w, polynomial(w2, kSeries), T(kLogRootTwoPi));
  T slope = select(small, T(-0.5), T(0.5)) * w - w2 * polynomial(w2, kSlopes);
  T under_root = z;

  if (any(small)) {
    // Gamma(x) = Gamma(x + 8) / (x (x + 1) ... (x + 7))
    const T u = x * z;
    const T middle = x + 4;
    const T outer = polynomial(u, kRising);
    const T rising = middle * outer;
    const T rising_slope = multiply_add(2 * middle * middle, polynomial(u, kRisingSlope), outer);
    const T scaled = x * rising * ((w2 * w2) * (w2 * w2));
    const T log_step = log_ratio(z, x, T(8)).log;
    under_root = select(small, z * scaled * scaled, z);
    value += select(small, multiply_add(x, log_step, T(-8)), T(0));
    slope += select(small, log_step - rising_slope / rising, T(0));
  }
  return {multiply_add(T(-0.5), simd::log(under_root), value), slope};
}

// log k! - (k log k - k), for k >= 0.
template <class T>
T factorial_remainder(T k) {
  const T positive = max(k, T(1));
  return select(k > T(0), gamma_remainder(positive).value + simd::log(positive), T(0));
}

}  // namespace mixwell::simd
