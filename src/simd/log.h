// Logarithms. All come from the logarithm of a ratio, which costs no more than that of a number.
#pragma once

#include <cmath>
#include <numbers>

#include "simd/bits.h"
#include "simd/number.h"

namespace mixwell::simd {

// Both keep their digits when x is close to m.
template <class T>
struct LogRatio {
  T log;       // log(x / m)
  T deviance;  // x log(x / m) - (x - m)
};

// 2 atanh(s) - 2 s for |s| <= 0.201, by a Chebyshev fit.
template <class T>
T atanh_excess(T s) {
  constexpr double kSeries[] = {0.6666666666666696, 0.3999999999929388,  0.2857142884986201,
                                0.2222218112856853, 0.18184697986234472, 0.1528157284825945,
                                0.15137730825316933};
  T square = s * s;
  return s * square * polynomial(square, kSeries);
}

// `difference` is x - m, which callers often know better than x and m themselves. In a batch, x, m
// and their ratio are positive normal numbers below 1e307.
//
// log(x / m) = k log 2 + 2 atanh(s), where s = (x - 2^k m) / (x + 2^k m).
template <Batched T>
LogRatio<T> log_ratio(T x, T m, T difference) {
  // The bits of a double are nearly linear in its logarithm, so their difference gives k.
  constexpr std::uint64_t kBiasAndHalf = (2 * kExponentBias + 1) << (kMantissaBits - 1);
  auto biased = (bits_of(x) - (bits_of(m) - BitsOf<T>(kBiasAndHalf))) >> kMantissaBits;
  T k = without_bias<T>(biased);
  T scaled = m * from_bits<T>(biased << kMantissaBits);

  auto close = k == T(0);
  T s = select(close, difference, x - scaled) / (x + scaled);
  T excess = atanh_excess(s);
  T log = multiply_add(k, T(std::numbers::ln2), s + s) + excess;
  return {log, multiply_add(x, select(close, excess, log), difference * select(close, s, T(-1)))};
}

inline LogRatio<Wide> log_ratio(Wide x, Wide m, Wide difference) {
  const Wide s = difference / (x + m);
  if (abs(s) < 0.2) {
    const Wide excess = atanh_excess(s);
    return {2 * s + excess, x * excess + difference * s};
  }
  const Wide log = std::log(x / m);
  return {log, x * log - difference};
}

// log(1 + x), and (1 + x) log(1 + x) - x.
template <class T>
LogRatio<T> log_one_plus(T x) {
  return log_ratio(x + 1, T(1), x);
}

// For x between 1e-307 and 1e307.
template <Batched T>
T log(T x) {
  return log_ratio(x, T(1), x - 1).log;
}

inline Wide log(Wide x) { return std::log(x); }

inline Wide log_of_any(Wide x) { return std::log(x); }

// For every x: subnormal, zero, infinite, negative and NaN too.
template <Batched T>
T log_of_any(T x) {
  auto tiny = x < T(1e-300);
  if (xsimd::all(!tiny && x < T(1e300))) return simd::log(x);
  auto huge = x > T(1e300);
  T scale = select(tiny, T(0x1p64), select(huge, T(0x1p-64), T(1)));
  T finite = simd::log(x * scale) - simd::log(scale);
  return select(x > T(0), select(x < T(kInfinity), finite, x),
                select(x == T(0), T(-kInfinity), T(kNaN)));
}

}  // namespace mixwell::simd
