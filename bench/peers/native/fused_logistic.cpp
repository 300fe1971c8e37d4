// models/logistic.stan by hand.
#include <algorithm>
#include <array>

#include "lanes.h"

namespace {

constexpr size_t kPredictors = 25;
constexpr size_t kColumns = 1 + kPredictors;

class Logistic : public Fused {
 public:
  // With the response's sign in each row, a row's term is log inv_logit(row . point).
  Logistic(const double* y, const double* x, size_t n) : rows_(n, kColumns) {
    for (size_t i = 0; i < n; ++i) {
      const double sign = 2 * y[i] - 1;
      rows_.at(i, 0) = sign;
      for (size_t k = 0; k < kPredictors; ++k) rows_.at(i, 1 + k) = sign * x[i * kPredictors + k];
    }
  }

  double gradient(const double* point, double* out) override {
    std::array<Lanes, kColumns> sums;
    sums.fill(Lanes(0.0));
    Lanes negative_parts(0.0);
    LogProduct denominators;
    // One loop adds a tile to the gradient and predicts the next, so that reading never pauses.
    std::array<Lanes, kBatches> misses;
    misses.fill(Lanes(0.0));
    for (size_t next = 0; next <= rows_.count(); ++next) {
      const size_t behind = std::max<size_t>(next, 1) - 1;
      const size_t ahead = std::min(next, rows_.count() - 1);
      std::array<Lanes, kBatches> z;
      z.fill(Lanes(0.0));
      for (size_t k = 0; k < kColumns; ++k) {
        for (size_t b = 0; b < kBatches; ++b) {
          z[b] = xsimd::fma(rows_.load(ahead, k, b), Lanes(point[k]), z[b]);
          sums[k] = xsimd::fma(rows_.load(behind, k, b), misses[b], sums[k]);
        }
      }
      if (next == rows_.count()) break;
      Lanes product(1.0);
#pragma GCC unroll 4
      for (size_t b = 0; b < kBatches; ++b) {
        const Lanes odds = exp_minus_abs(z[b]);
        negative_parts += xsimd::min(z[b], Lanes(0.0));
        product *= 1.0 + odds;
        misses[b] = xsimd::select(z[b] > Lanes(0.0), odds, Lanes(1.0)) / (1.0 + odds);
      }
      denominators.multiply(product);
    }
    double lp = xsimd::hadd(negative_parts) - denominators.value();
    for (size_t k = 0; k < kColumns; ++k) {
      out[k] = xsimd::hadd(sums[k]);
      lp += normal_prior(point[k], 0, k == 0 ? 5 : 2.5, out[k]);
    }
    return lp;
  }

 private:
  Tiles rows_;
};

}  // namespace

extern "C" Fused* fused_logistic(const double* y, const double* x, size_t n, size_t k) {
  return k == kPredictors ? new Logistic(y, x, n) : nullptr;
}
