// What the hand-fused gradients share: rows in tiles, an exponential, and one log for many factors.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <vector>
#include <xsimd/xsimd.hpp>

using Lanes = xsimd::batch<double>;
using Bits = xsimd::batch<uint64_t>;

// A tile's batches are independent, which hides the latency of each one's chain of operations.
constexpr size_t kBatches = 4;
constexpr size_t kTileRows = kBatches * Lanes::size;
constexpr int kMantissaBits = 52;

// A table that is read in one forward pass: tile by tile, and within a tile column by column.
// The rows that fill up the last tile are zero.
class Tiles {
 public:
  Tiles(size_t rows, size_t columns)
      : columns_(columns),
        count_((rows + kTileRows - 1) / kTileRows),
        values_(count_ * columns * kTileRows) {}

  size_t count() const { return count_; }
  size_t rows() const { return count_ * kTileRows; }
  double& at(size_t row, size_t column) {
    return values_[(row / kTileRows * columns_ + column) * kTileRows + row % kTileRows];
  }
  const double* address(size_t tile, size_t column, size_t batch) const {
    return values_.data() + (tile * columns_ + column) * kTileRows + batch * Lanes::size;
  }
  Lanes load(size_t tile, size_t column, size_t batch) const {
    return Lanes::load_aligned(address(tile, column, batch));
  }

 private:
  size_t columns_;
  size_t count_;
  std::vector<double, xsimd::aligned_allocator<double, 64>> values_;
};

// exp(-|x|) to about 1e-14, without the special cases of a general exponential.
inline Lanes exp_minus_abs(Lanes x) {
  x = xsimd::max(-xsimd::abs(x), Lanes(-700));
  // Adding this rounds to a whole number, and leaves that number's biased exponent in the low bits.
  const Lanes rounder(0x1.8p52 + 1023);
  const Lanes shifted = xsimd::fma(x, Lanes(std::numbers::log2e), rounder);
  const Lanes r = xsimd::fma(shifted - rounder, Lanes(-std::numbers::ln2), x);
  double coefficient = 1.0 / 39916800;  // 1 / 11!
  Lanes series(coefficient);
#pragma GCC unroll 11
  for (int power = 11; power > 0; --power) {
    coefficient *= power;
    series = xsimd::fma(series, r, Lanes(coefficient));
  }
  return series * xsimd::bitwise_cast<Lanes>(xsimd::bitwise_cast<Bits>(shifted) << kMantissaBits);
}

// The log of a product of finite factors of at least 1.
class LogProduct {
 public:
  void multiply(Lanes factor) {
    const Bits product = xsimd::bitwise_cast<Bits>(mantissas_ * factor);
    const Bits exponents = (product >> kMantissaBits) - Bits(1023);
    exponents_ += exponents;
    mantissas_ = xsimd::bitwise_cast<Lanes>(product - (exponents << kMantissaBits));
  }
  double value() const {
    double product = 1;
    uint64_t exponent = 0;
    double mantissas[Lanes::size];
    uint64_t exponents[Lanes::size];
    mantissas_.store_unaligned(mantissas);
    exponents_.store_unaligned(exponents);
    for (size_t i = 0; i < Lanes::size; ++i) {
      product *= mantissas[i];
      exponent += exponents[i];
    }
    return std::log(product) + static_cast<double>(exponent) * std::numbers::ln2;
  }

 private:
  Lanes mantissas_ = Lanes(1.0);
  Bits exponents_ = Bits(0);
};

// A log density up to a constant and its gradient, in Stan's unconstrained coordinates.
class Fused {
 public:
  virtual ~Fused() = default;
  virtual double gradient(const double* point, double* out) = 0;
};

// A normal prior up to a constant. Adds its derivative to `partial`.
inline double normal_prior(double x, double mean, double sd, double& partial) {
  const double slope = (mean - x) / (sd * sd);
  partial += slope;
  return 0.5 * slope * (x - mean);
}
