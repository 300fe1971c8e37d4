#include "draws/autocovariance.h"

#include <algorithm>
#include <bit>
#include <complex>
#include <unsupported/Eigen/FFT>

#include "draws/moments.h"
#include "support/error.h"

namespace mixwell {
namespace {

// About as many direct sums as one transform costs.
constexpr std::size_t kDirectLags = 128;
// Each transform reaches this many times as far as the lag that called for it.
constexpr std::size_t kReach = 32;

}  // namespace

double Autocovariance::at(std::size_t lag) {
  if (lag >= std::max(kDirectLags, sums_by_lag_.size())) {
    transform_lags(std::bit_ceil(std::min(kReach * lag, length_)));
  }
  const auto total = static_cast<double>(centred_.size());
  if (!sums_by_lag_.empty()) return sums_by_lag_[lag] / total;

  double sum = 0;
  for (std::size_t start = 0; start < centred_.size(); start += length_) {
    const auto chain = centred_.subspan(start, length_);
    sum += sum_of_products(chain.first(length_ - lag), chain.subspan(lag));
  }
  return sum / total;
}

// Lags below `block` pair a draw only with its own block or the next, so a long chain needs no
// transform that outgrows the cache.
void Autocovariance::transform_lags(std::size_t block) {
  using Spectrum = std::vector<std::complex<double>>;
  Eigen::FFT<double> fft;
  fft.SetFlag(Eigen::FFT<double>::HalfSpectrum);
  std::vector<double> padded(2 * block);  // so that a block's end does not wrap round to its start
  Spectrum current;
  Spectrum previous;
  Spectrum total(block + 1);
  for (std::size_t start = 0; start < centred_.size(); start += length_) {
    for (std::size_t first = 0; first < length_; first += block) {
      const auto draws = centred_.subspan(start + first, std::min(block, length_ - first));
      std::fill(std::ranges::copy(draws, padded.begin()).out, padded.end(), 0);
      fft.fwd(current, padded);
      for (std::size_t k = 0; k <= block; ++k) {
        total[k] += std::norm(current[k]);
        // A delay of one block, which is half the period, flips the sign of odd frequencies.
        if (first > 0) total[k] += (k % 2 == 0 ? 1.0 : -1.0) * std::conj(previous[k]) * current[k];
      }
      std::swap(previous, current);
    }
  }
  fft.inv(sums_by_lag_, total);
  sums_by_lag_.resize(block);
}

void autocorrelation(std::span<const double> column, std::size_t length, std::span<double> out) {
  if (out.size() > length) {
    fail(MW_ERROR_ARGUMENT, "Chains of ", counted(length, "draw"), " have only ",
         counted(length, "lag"), ", not ", out.size(), ". Ask for fewer.");
  }
  std::ranges::fill(out, 0);
  const double weight = static_cast<double>(length) / static_cast<double>(column.size());
  for (std::size_t start = 0; start < column.size(); start += length) {
    const Deviations deviations(column.subspan(start, length));
    Autocovariance covariance(deviations.values, length);
    // Last lag first: if it takes the transform, that then serves all the others.
    std::vector<double> by_lag(out.size());
    for (std::size_t lag = out.size(); lag-- > 0;) by_lag[lag] = covariance.at(lag);
    for (std::size_t lag = 0; lag < out.size(); ++lag) out[lag] += by_lag[lag] / by_lag[0];
  }
  for (double& sum : out) sum *= weight;
}

}  // namespace mixwell
