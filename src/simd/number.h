// The two number types that a formula is written for, and the operations that they share.
//
// A batch of doubles is fast, and assumes that nothing overflows or underflows on the way. Wide is
// one number with so large an exponent that no product of a few doubles can.
//
// Local batches are not declared const, because GCC 12 then keeps them in memory.
#pragma once

#include <cstddef>

#include "simd/batches.h"
#include "simd/wide.h"

namespace mixwell::simd {

template <class T>
concept Batched = requires { typename T::arch_type; };

inline Wide select(bool condition, Wide if_true, Wide if_false) {
  return condition ? if_true : if_false;
}
inline bool any(bool condition) { return condition; }
inline Wide abs(Wide x) { return x < 0 ? -x : x; }
inline Wide min(Wide a, Wide b) { return b < a ? b : a; }
inline Wide max(Wide a, Wide b) { return a < b ? b : a; }

// a b + c, rounded once where the instruction set can.
template <Batched T>
T multiply_add(T a, T b, T c) {
#ifdef __AVX512F__
  // xsimd 8 multiplies and then adds here.
  if constexpr (T::size == 8) return _mm512_fmadd_pd(a, b, c);
#endif
  return xsimd::fma(a, b, c);
}
inline Wide multiply_add(Wide a, Wide b, Wide c) { return a * b + c; }

// The coefficients start with the constant. Summing the even and the odd powers apart halves the
// chain of operations that wait on one another.
template <class T, std::size_t kCount>
T polynomial(T x, const double (&coefficients)[kCount]) {
  T square = x * x;
  T sums[2] = {T(coefficients[kCount - 1]), T(coefficients[kCount - 2])};
#pragma GCC unroll 16
  for (std::size_t i = 2; i < kCount; ++i) {
    sums[i % 2] = multiply_add(sums[i % 2], square, T(coefficients[kCount - 1 - i]));
  }
  return multiply_add(sums[kCount % 2], x, sums[1 - kCount % 2]);
}

}  // namespace mixwell::simd
