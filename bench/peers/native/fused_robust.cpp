// models/robust.stan by hand.
#include <array>
#include <boost/math/special_functions/digamma.hpp>

#include "lanes.h"

namespace {

constexpr size_t kPredictors = 5;
constexpr size_t kResponse = kPredictors;

double digamma(double x) {
  namespace policies = boost::math::policies;
  return boost::math::digamma(x, policies::make_policy(policies::promote_double<false>()));
}

class Robust : public Fused {
 public:
  Robust(const double* y, const double* x, size_t n) : n_(n), rows_(n, kPredictors + 1) {
    for (size_t i = 0; i < n; ++i) {
      for (size_t k = 0; k < kPredictors; ++k) rows_.at(i, k) = x[i * kPredictors + k];
      rows_.at(i, kResponse) = y[i];
    }
  }

  double gradient(const double* point, double* out) override {
    const double alpha = point[0];
    const double* beta = point + 1;
    const double log_sigma = point[kPredictors + 1];
    const double log_excess = point[kPredictors + 2];
    const double sigma = std::exp(log_sigma);
    const double nu = 1 + std::exp(log_excess);
    const double precision = 1 / (nu * sigma * sigma);
    // A residual of zero adds nothing to any sum.
    for (size_t i = n_; i < rows_.rows(); ++i) rows_.at(i, kResponse) = alpha;

    std::array<Lanes, kPredictors> by_beta;
    by_beta.fill(Lanes(0.0));
    Lanes by_alpha(0.0);
    Lanes squares(0.0);
    LogProduct kernels;
    for (size_t tile = 0; tile < rows_.count(); ++tile) {
      std::array<Lanes, kBatches> residual;
      std::array<Lanes, kBatches> kernel;
#pragma GCC unroll 4
      for (size_t b = 0; b < kBatches; ++b) {
        residual[b] = rows_.load(tile, kResponse, b) - alpha;
        for (size_t k = 0; k < kPredictors; ++k)
          residual[b] = xsimd::fma(rows_.load(tile, k, b), Lanes(-beta[k]), residual[b]);
        kernel[b] = xsimd::fma(residual[b] * precision, residual[b], Lanes(1.0));
      }
      kernels.multiply((kernel[0] * kernel[1]) * (kernel[2] * kernel[3]));
#pragma GCC unroll 4
      for (size_t b = 0; b < kBatches; ++b) {
        const Lanes weight = residual[b] / kernel[b];
        by_alpha += weight;
        squares = xsimd::fma(weight, residual[b], squares);
        for (size_t k = 0; k < kPredictors; ++k)
          by_beta[k] = xsimd::fma(rows_.load(tile, k, b), weight, by_beta[k]);
      }
    }

    const auto n = static_cast<double>(n_);
    const double half = 0.5 * (nu + 1);
    const double scale = (nu + 1) * precision;
    const double log_kernels = kernels.value();
    const double spread = scale * xsimd::hadd(squares) - n;
    double lp = n * (std::lgamma(half) - std::lgamma(0.5 * nu) - 0.5 * std::log(nu) - log_sigma) -
                half * log_kernels;
    out[0] = scale * xsimd::hadd(by_alpha);
    lp += normal_prior(alpha, 0, 5, out[0]);
    for (size_t k = 0; k < kPredictors; ++k) {
      out[1 + k] = scale * xsimd::hadd(by_beta[k]);
      lp += normal_prior(beta[k], 0, 2.5, out[1 + k]);
    }
    const double by_nu =
        0.5 * (n * (digamma(half) - digamma(0.5 * nu)) - log_kernels + spread / nu);
    out[kPredictors + 1] = spread - sigma + 1;
    out[kPredictors + 2] = (by_nu + 1 / nu - 0.1) * (nu - 1) + 1;
    return lp - sigma + std::log(nu) - 0.1 * nu + log_sigma + log_excess;
  }

 private:
  size_t n_;
  Tiles rows_;
};

}  // namespace

extern "C" Fused* fused_robust(const double* y, const double* x, size_t n, size_t k) {
  return k == kPredictors ? new Robust(y, x, n) : nullptr;
}
