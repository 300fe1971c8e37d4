// models/mixture.stan by hand. The log odds of the two components are a quadratic in y, and the
// gradient needs only each component's weighted count, sum and sum of squares.
#include <array>
#include <numeric>

#include "lanes.h"

namespace {

double inv_logit(double x) { return 1 / (1 + std::exp(-x)); }

// The coefficients of 1, y and y^2, or weighted sums of those.
using Powers = std::array<double, 3>;

class Mixture : public Fused {
 public:
  Mixture(const double* y, size_t n)
      : mean_(std::accumulate(y, y + n, 0.0) / static_cast<double>(n)), rows_(n, 3) {
    for (size_t i = 0; i < n; ++i) {
      for (size_t j = 0; j < 3; ++j) totals_[j] += rows_.at(i, j) = std::pow(y[i] - mean_, j);
    }
  }

  double gradient(const double* point, double* out) override {
    const double p = inv_logit(point[0]);
    const std::array<double, 2> weights = {p, 1 - p};
    std::array<double, 2> center;
    std::array<double, 2> share;  // of the upper bound of 100 on a standard deviation
    std::array<double, 2> precision;
    std::array<Powers, 2> terms;
    for (size_t c = 0; c < 2; ++c) {
      center[c] = point[1 + c] - mean_;
      share[c] = inv_logit(point[3 + c]);
      precision[c] = 1e-4 / (share[c] * share[c]);
      terms[c] = {std::log(weights[c] / share[c]) - 0.5 * precision[c] * center[c] * center[c],
                  precision[c] * center[c], -0.5 * precision[c]};
    }

    std::array<Lanes, 3> sums = {Lanes(0.0), Lanes(0.0), Lanes(0.0)};
    Lanes positive_parts(0.0);
    LogProduct denominators;
    for (size_t tile = 0; tile < rows_.count(); ++tile) {
      Lanes product(1.0);
#pragma GCC unroll 4
      for (size_t b = 0; b < kBatches; ++b) {
        Lanes log_odds = rows_.load(tile, 0, b) * (terms[0][0] - terms[1][0]);
        for (size_t j = 1; j < 3; ++j)
          log_odds = xsimd::fma(rows_.load(tile, j, b), Lanes(terms[0][j] - terms[1][j]), log_odds);
        const Lanes odds = exp_minus_abs(log_odds);
        positive_parts += xsimd::max(log_odds, Lanes(0.0));
        product *= 1.0 + odds;
        const Lanes first = xsimd::select(log_odds > Lanes(0.0), Lanes(1.0), odds) / (1.0 + odds);
        for (size_t j = 0; j < 3; ++j) sums[j] = xsimd::fma(rows_.load(tile, j, b), first, sums[j]);
      }
      denominators.multiply(product);
    }

    double lp = xsimd::hadd(positive_parts) + denominators.value();
    std::array<Powers, 2> moments;
    for (size_t j = 0; j < 3; ++j) {
      moments[0][j] = xsimd::hadd(sums[j]);
      moments[1][j] = totals_[j] - moments[0][j];
      lp += terms[1][j] * totals_[j];
    }
    out[0] = moments[0][0] - p * totals_[0] + 1 - 2 * p;
    double jacobian = p * (1 - p);
    for (size_t c = 0; c < 2; ++c) {
      const auto [count, sum, squares] = moments[c];
      const double deviations = squares - center[c] * (2 * sum - center[c] * count);
      out[1 + c] = precision[c] * (sum - center[c] * count);
      lp += normal_prior(point[1 + c], c == 0 ? 120 : 190, 10, out[1 + c]);
      out[3 + c] = (precision[c] * deviations - count) * (1 - share[c]) + 1 - 2 * share[c];
      jacobian *= share[c] * (1 - share[c]);
    }
    return lp + std::log(jacobian);
  }

 private:
  double mean_;
  Tiles rows_;
  Powers totals_{};
};

}  // namespace

extern "C" Fused* fused_mixture(const double* y, const double* /*x*/, size_t n, size_t /*k*/) {
  return new Mixture(y, n);
}
