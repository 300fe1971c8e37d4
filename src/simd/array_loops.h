// For *.simd.cpp files only: loops over arrays. Each body is written once, over a whole batch or,
// for the last few elements, one double.
#pragma once

#include <cstddef>
#include <type_traits>

#include "simd/lanes.h"
#include "simd/number.h"

namespace mixwell::simd {

inline namespace MIXWELL_TARGET {

template <class T>
T load(const double* from) {
  if constexpr (std::is_same_v<T, Batch>) {
    return Batch::load_unaligned(from);
  } else {
    return *from;
  }
}

// sum + a b
inline Batch plus_product(Batch sum, Batch a, Batch b) { return multiply_add(a, b, sum); }
inline double plus_product(double sum, double a, double b) { return a * b + sum; }

// A factor of 0 gives 0 whatever it multiplies.
inline Batch weighted(Batch a, Batch b) {
  return select(a == Batch(0.0), Batch(0.0), select(b == Batch(0.0), Batch(0.0), a * b));
}
inline double weighted(double a, double b) { return a == 0 || b == 0 ? 0 : a * b; }

template <class Element>
[[gnu::always_inline]] inline void store_each(double* out, std::size_t n, Element element) {
  std::size_t i = 0;
  for (; i + kLanes <= n; i += kLanes) element(Batch(), i).store_unaligned(out + i);
  for (; i < n; ++i) out[i] = element(0.0, i);
}

// out = a + factor * b
[[gnu::always_inline]] inline void store_scaled_sum(double* out, const double* a, double factor,
                                                    const double* b, std::size_t n) {
  store_each(out, n, [=]<class T>(T, std::size_t i) {
    return plus_product(load<T>(a + i), load<T>(b + i), T(factor));
  });
}

// Adds up kSums running sums, which `accumulate` advances by one batch or one element.
template <std::size_t kSums, class Accumulate>
[[gnu::always_inline]] inline void reduce(double* out, std::size_t n, Accumulate accumulate) {
  double sums[kSums] = {};
  std::size_t i = 0;
  if (n >= kLanes) {
    // Each sum comes in parts, so that no addition waits for the last.
    constexpr std::size_t kParts = kSums == 1 ? 4 : 2;
    Batch parts[kParts][kSums];
#pragma GCC unroll 8
    for (std::size_t k = 0; k < kParts * kSums; ++k) parts[k / kSums][k % kSums] = Batch(0.0);
    for (; i + kParts * kLanes <= n; i += kParts * kLanes) {
#pragma GCC unroll 4
      for (std::size_t part = 0; part < kParts; ++part) accumulate(parts[part], i + part * kLanes);
    }
    for (; i + kLanes <= n; i += kLanes) accumulate(parts[0], i);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < kSums; ++k) {
      Batch total = parts[0][k] + parts[1][k];
      if constexpr (kParts == 4) total += parts[2][k] + parts[3][k];
      sums[k] = sum_of_lanes(total);
    }
  }
  for (; i < n; ++i) accumulate(sums, i);
#pragma GCC unroll 4
  for (std::size_t k = 0; k < kSums; ++k) out[k] = sums[k];
}

[[gnu::always_inline]] inline double sum_of(const double* a, std::size_t n) {
  double total = 0;
  reduce<1>(&total, n, [=]<class T>(T* sums, std::size_t i) { sums[0] += load<T>(a + i); });
  return total;
}

}  // namespace MIXWELL_TARGET
}  // namespace mixwell::simd
