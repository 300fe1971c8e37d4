// For *.simd.cpp files only: arrays whose length is no multiple of the batch's.
#pragma once

#include <cstddef>

#include "simd/target.h"

namespace mixwell::simd {
inline namespace MIXWELL_TARGET {

using Lanes = Batch::batch_bool_type;

// The next elements of an array: a whole batch, or those that are left.
class Stretch {
 public:
  Stretch(std::size_t start, std::size_t size) : start_(start), left_(size - start) {}

  // Spare lanes repeat the first, so that they hold nothing that a formula is not ready for.
  Batch load(const double* array) const {
    const double* from = array + start_;
    if (whole()) [[likely]] {
      return Batch::load_unaligned(from);
    }
#if defined(MIXWELL_TARGET_AVX512)
    return _mm512_mask_loadu_pd(Batch(*from), live(), from);
#elif defined(MIXWELL_TARGET_AVX2)
    return select(live(), Batch(_mm256_maskload_pd(from, _mm256_castpd_si256(live()))),
                  Batch(*from));
#else
    return Batch(*from);
#endif
  }

  void store(double* array, Batch values) const {
    double* to = array + start_;
    if (whole()) [[likely]] {
      return values.store_unaligned(to);
    }
#if defined(MIXWELL_TARGET_AVX512)
    _mm512_mask_storeu_pd(to, live(), values);
#elif defined(MIXWELL_TARGET_AVX2)
    _mm256_maskstore_pd(to, _mm256_castpd_si256(live()), values);
#else
    *to = values.get(0);
#endif
  }

  // With `filler` in the spare lanes.
  Batch padded(Batch values, double filler) const {
    if (whole()) [[likely]] {
      return values;
    }
    return select(live(), values, Batch(filler));
  }

  void add_to(Batch& sum, Batch values) const { sum += padded(values, 0); }

 private:
  bool whole() const { return left_ >= kLanes; }

  Lanes live() const {
    static constexpr double kIndices[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return Batch::load_unaligned(kIndices) < Batch(static_cast<int>(left_));
  }

  std::size_t start_;
  std::size_t left_;
};

inline double sum_of_lanes(Batch values) {
#if XSIMD_VERSION_MAJOR >= 9
  return xsimd::reduce_add(values);
#else
  return xsimd::hadd(values);
#endif
}

}  // namespace MIXWELL_TARGET
}  // namespace mixwell::simd
