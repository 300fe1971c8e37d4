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
constexpr std::size_t kDirectLags = 256;

}  // namespace

double Autocovariance::at(std::size_t lag) {
  if (sums_by_lag_.empty() && lag >= kDirectLags) transform_all_lags();
  const auto total = static_cast<double>(centred_.size());
  if (!sums_by_lag_.empty()) return sums_by_lag_[lag] / total;

  double sum = 0;
  for (std::size_t start = 0; start < centred_.size(); start += length_) {
    const auto chain = centred_.subspan(start, length_);
    sum += sum_of_products(chain.first(length_ - lag), chain.subspan(lag));
  }
  return sum / total;
}

void Autocovariance::transform_all_lags() {
  // Padding to twice the length keeps the end of a chain from wrapping round to its start.
  std::vector<double> padded(std::bit_ceil(2 * length_));
  std::vector<std::complex<double>> spectrum;
  std::vector<std::complex<double>> power(padded.size() / 2 + 1);
  Eigen::FFT<double> fft;
  fft.SetFlag(Eigen::FFT<double>::HalfSpectrum);
  for (std::size_t start = 0; start < centred_.size(); start += length_) {
    std::ranges::copy(centred_.subspan(start, length_), padded.begin());
    fft.fwd(spectrum, padded);
    for (std::size_t k = 0; k < power.size(); ++k) power[k] += std::norm(spectrum[k]);
  }
  fft.inv(sums_by_lag_, power);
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
