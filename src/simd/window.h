// For *.simd.cpp files only: moves elements across the lanes of two batches.
#pragma once

#include <cstddef>

#include "simd/target.h"

namespace mixwell::simd {
inline namespace MIXWELL_TARGET {

// The batch that starts at element kFirst of `low` followed by `high`.
template <std::size_t kFirst>
Batch window(Batch low, Batch high) {
  static_assert(kFirst > 0 && kFirst < kLanes);
#if defined(MIXWELL_TARGET_AVX512)
  return _mm512_castsi512_pd(
      _mm512_alignr_epi64(_mm512_castpd_si512(high), _mm512_castpd_si512(low), kFirst));
#elif defined(MIXWELL_TARGET_AVX2)
  Batch middle = _mm256_permute2f128_pd(low, high, 0x21);
  if constexpr (kFirst == 2) return middle;
  return kFirst == 1 ? _mm256_shuffle_pd(low, middle, 0b0101)
                     : _mm256_shuffle_pd(middle, high, 0b0101);
#elif defined(MIXWELL_TARGET_SSE2)
  return _mm_shuffle_pd(low, high, 0b01);
#else
  return vextq_f64(low, high, 1);
#endif
}

}  // namespace MIXWELL_TARGET
}  // namespace mixwell::simd
