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
struct Sloped {
  T value;
  T slope;
};

// (x + 1) ... (x + 7), as (x + 4) f(u) with u = x (x + 8).
template <class T>
Sloped<T> rising_product(T x) {
  constexpr double kOuter[] = {1260, 369, 34, 1};
  constexpr double kOuterSlope[] = {369, 68, 3};
  T u = x * (x + 8);
  T middle = x + 4;
  T outer = polynomial(u, kOuter);
  return {middle * outer, multiply_add(2 * middle * middle, polynomial(u, kOuterSlope), outer)};
}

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

  auto small = x < T(8);
  T z = select(small, x + 8, x);
  T w = 1 / z;
  T w2 = w * w;
  T value = multiply_add(w, polynomial(w2, kSeries), T(kLogRootTwoPi));
  T slope = select(small, T(-0.5), T(0.5)) * w - w2 * polynomial(w2, kSlopes);
  T under_root = z;

  if (any(small)) {
    // Gamma(x) = Gamma(x + 8) / (x (x + 1) ... (x + 7))
    auto [rising, rising_slope] = rising_product(x);
    T scaled = x * rising * ((w2 * w2) * (w2 * w2));
    T log_step = log_ratio(z, x, T(8)).log;
    under_root = select(small, z * scaled * scaled, z);
    value += select(small, multiply_add(x, log_step, T(-8)), T(0));
    slope += select(small, log_step - rising_slope / rising, T(0));
  }
  return {multiply_add(T(-0.5), simd::log(under_root), value), slope};
}

// log(Gamma(x + 1/2) / (Gamma(x) sqrt(x))), at half the cost of two remainders.
template <class T>
Sloped<T> log_gamma_half_step(T x) {
  // The difference of the two Stirling series and its derivative, in powers of 1 / z^2.
  constexpr double kSeries[] = {-1.0 / 8,      1.0 / 192,      -1.0 / 640,      17.0 / 14336,
                                -31.0 / 18432, 691.0 / 180224, -5461.0 / 425984};
  constexpr double kSlopes[] = {1.0 / 8,     -1.0 / 64,      1.0 / 128,     -17.0 / 2048,
                                31.0 / 2048, -691.0 / 16384, 5461.0 / 32768};

  auto small = x < T(8);
  T z = select(small, x + 8, x);
  T w = 1 / z;
  Sloped<T> step = {w * polynomial(w * w, kSeries), w * w * polynomial(w * w, kSlopes)};
  if (any(small)) {
    T next = x + 0.5;
    auto [lower, lower_slope] = rising_product(x);
    auto [upper, upper_slope] = rising_product(next);
    T above = z * x * lower * lower;
    T below = (next * upper) * (next * upper);
    T slope = 0.5 * (w + (0.5 - x) / (x * next)) +
              (lower_slope * upper - upper_slope * lower) / (lower * upper);
    step.value += select(small, 0.5 * log_ratio(above, below, above - below).log, T(0));
    step.slope += select(small, slope, T(0));
  }
  return step;
}

// log k! - (k log k - k), for k >= 0.
template <class T>
T factorial_remainder(T k) {
  T positive = max(k, T(1));
  return select(k > T(0), gamma_remainder(positive).value + simd::log(positive), T(0));
}

}  // namespace mixwell::simd
