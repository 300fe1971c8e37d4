// The tail of the normal distribution, to full relative accuracy however far out.
#pragma once

#include <numbers>

#include "simd/number.h"

namespace mixwell::simd {

constexpr double kInverseRootTwoPi = std::numbers::inv_sqrtpi / std::numbers::sqrt2;

// exp(x^2) erfc(x), for x >= 0.
template <class T>
T scaled_erfc(T x) {
  // A Chebyshev fit of (x + 4) times the function, in powers of (x - 4) / (x + 4).
  constexpr double kSeries[] = {
      1.095995661000491,      -0.9765487290808824,     0.7732087022652361,
      -0.5408538313131965,    0.33085158787810337,     -0.17401093724091568,
      0.07638151490700863,    -0.026370053328949945,   0.0061120556821152045,
      -0.0002809589371945609, -0.0004550528495048933,  0.00017681308475719695,
      -3.634558037436345e-06, -1.8861481777975764e-05, 4.693043799316667e-06,
      1.42495728038385e-06,   -8.444415138513227e-07,  -7.597760874906101e-08,
      1.231160742255897e-07,  8.276487613621898e-10,   -1.5522062791612513e-08,
      2.6471770049944693e-10, 1.252169228211782e-09};
  T inverse = 1 / (x + 4);
  return select(x == T(0), T(1), inverse * polynomial(1 - 8 * inverse, kSeries));
}

// exp(z^2 / 2) P(Z > |z|)
template <class T>
T scaled_normal_tail(T z) {
  return 0.5 * scaled_erfc(abs(z) * (std::numbers::sqrt2 / 2));
}

}  // namespace mixwell::simd
