// The bits of a batch of doubles. xsimd's own bitwise_cast differs between its versions.
#pragma once

#include <bit>
#include <cstdint>

#include "simd/batches.h"

namespace mixwell::simd {

constexpr int kMantissaBits = 52;
constexpr std::uint64_t kExponentBias = 1023;

template <class T>
using BitsOf = xsimd::batch<std::uint64_t, typename T::arch_type>;

template <class T>
BitsOf<T> bits_of(T x) {
  return std::bit_cast<typename BitsOf<T>::register_type>(x);
}

template <class T>
T from_bits(BitsOf<T> bits) {
  return std::bit_cast<typename T::register_type>(bits);
}

// The exponent that an exponent field stands for. Most sets cannot convert 64-bit integers.
template <class T>
T without_bias(BitsOf<T> field) {
  return from_bits<T>(field | bits_of(T(0x1p52))) - (0x1p52 + kExponentBias);
}

}  // namespace mixwell::simd
