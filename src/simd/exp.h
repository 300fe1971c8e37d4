// The exponential function, for every argument but NaN.
#pragma once

#include <cmath>
#include <numbers>

#include "simd/bits.h"
#include "simd/number.h"

namespace mixwell::simd {

template <class T>
struct Exponential {
  T value;
  T minus_one;  // keeps its digits near 0
};

// exp(x) = 2^k exp(r), with |r| <= log(2) / 2.
template <Batched T>
Exponential<T> exponential(T x) {
  // A Chebyshev fit of (exp(r) - 1 - r) / r^2.
  constexpr double kSeries[] = {0.5000000000000001,     0.16666666666666669,
                                0.041666666666624136,   0.008333333333330063,
                                0.001388888891720967,   0.00019841269863050506,
                                2.4801521302241082e-05, 2.7557268464831627e-06,
                                2.7620085455018414e-07, 2.510038319586702e-08};
  // The first part of log 2 has so few bits that k times it is exact.
  constexpr double kLog2Head = 0x1.62e42feep-1;
  constexpr double kLog2Tail = 0x1.a39ef35793c76p-33;
  // Adding this rounds to a whole number, and leaves k plus twice the bias in the low bits.
  constexpr double kRounder = 0x1.8p52 + 2 * kExponentBias;

  x = min(max(x, T(-746)), T(710));
  T rounded = multiply_add(x, T(std::numbers::log2e), T(kRounder));
  T k = rounded - kRounder;
  T r = multiply_add(k, T(-kLog2Tail), multiply_add(k, T(-kLog2Head), x));
  T excess = multiply_add(r * r, polynomial(r, kSeries), r);

  T value = [&]() -> T {
#ifdef __AVX512F__
    if constexpr (T::size == 8) return _mm512_scalef_pd(1 + excess, k);
#endif
    // 2^k comes in two halves, as it is out of range near overflow and for subnormal results.
    auto half = bits_of(rounded) >> 1;
    T first = from_bits<T>(half << kMantissaBits);
    T second = from_bits<T>((bits_of(rounded) - half) << kMantissaBits);
    return multiply_add(excess, first, first) * second;
  }();
  return {value, select(k == T(0), excess, value - 1)};
}

inline Exponential<Wide> exponential(Wide x) { return {std::exp(x), std::expm1(x)}; }

template <class T>
T exp(T x) {
  return exponential(x).value;
}

}  // namespace mixwell::simd
