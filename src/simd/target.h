// For *.simd.cpp files only: the instruction set that this object is compiled for.
//
// Code in such an object goes inside `inline namespace MIXWELL_TARGET`, or an unnamed namespace, so
// that the linker cannot swap it for a copy built for another set.
#pragma once

#include <cstddef>

#include "simd/batches.h"
#include "simd/isa.h"

#if defined(MIXWELL_TARGET_SSE2)
#define MIXWELL_TARGET for_sse2
#define MIXWELL_TARGET_TAG Sse2
#define MIXWELL_TARGET_ARCH xsimd::sse2
#elif defined(MIXWELL_TARGET_AVX2)
#define MIXWELL_TARGET for_avx2
#define MIXWELL_TARGET_TAG Avx2
#define MIXWELL_TARGET_ARCH xsimd::fma3<xsimd::avx2>
#elif defined(MIXWELL_TARGET_AVX512)
#define MIXWELL_TARGET for_avx512
#define MIXWELL_TARGET_TAG Avx512
#define MIXWELL_TARGET_ARCH xsimd::avx512dq
#elif defined(MIXWELL_TARGET_NEON)
#define MIXWELL_TARGET for_neon
#define MIXWELL_TARGET_TAG Neon
#define MIXWELL_TARGET_ARCH xsimd::neon64
#else
#error "Include simd/target.h only from a *.simd.cpp file."
#endif

namespace mixwell::simd {
inline namespace MIXWELL_TARGET {

using Target = MIXWELL_TARGET_TAG;
using Batch = xsimd::batch<double, MIXWELL_TARGET_ARCH>;
constexpr std::size_t kLanes = Batch::size;

}  // namespace MIXWELL_TARGET
}  // namespace mixwell::simd
