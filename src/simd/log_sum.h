// A sum of logarithms for the price of one.
#pragma once

#include <cstdint>
#include <numbers>

#include "simd/bits.h"
#include "simd/log.h"

namespace mixwell::simd {

// Multiplies the numbers, and moves the product's exponent aside at each step.
template <Batched T>
class LogSum {
 public:
  // For x between 1e-307 and 1e307.
  void add_log_of(T x) {
    constexpr std::uint64_t kMantissa = (std::uint64_t{1} << kMantissaBits) - 1;
    BitsOf<T> product = bits_of(mantissa_ * x);
    exponent_ += without_bias<T>(product >> kMantissaBits);
    mantissa_ = from_bits<T>((product & BitsOf<T>(kMantissa)) | bits_of(T(1)));
  }

  T value() const { return multiply_add(exponent_, T(std::numbers::ln2), simd::log(mantissa_)); }

 private:
  T mantissa_ = T(1);
  T exponent_ = T(0);
};

// Holds the product less 1, so that small terms keep their digits.
template <Batched T>
class Log1pSum {
 public:
  // For x between 0 and 1e307.
  void add_log1p_of(T x) {
    T grown = multiply_add(excess_, 1 + x, x);
    if (any(grown > T(1e300))) [[unlikely]] {
      settled_ = value();
      grown = x;
    }
    excess_ = grown;
  }

  T value() const { return settled_ + log_one_plus(excess_).log; }

 private:
  T excess_ = T(0);
  T settled_ = T(0);
};

}  // namespace mixwell::simd
