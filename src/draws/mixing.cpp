#include "draws/mixing.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "draws/autocovariance.h"

namespace mixwell {

Mixing::Mixing(std::vector<double> values, std::size_t length)
    : centred_(std::move(values)), length_(length) {
  if (length < 2) return;
  std::vector<double> means(centred_.size() / length);
  for (std::size_t chain = 0; chain < means.size(); ++chain) {
    means[chain] = centre(std::span(centred_).subspan(chain * length, length));
  }
  centre(means);
  const double squares = sum_of_squares(centred_);
  const double between =
      means.size() > 1 ? sum_of_squares(means) / static_cast<double>(means.size() - 1) : 0;
  within_ = squares / static_cast<double>(centred_.size() - means.size());
  pooled_ = squares / static_cast<double>(centred_.size()) + between;
}

double Mixing::rhat() const { return std::sqrt(pooled_ / within_); }

double Mixing::ess() const {
  if (length_ < kShortestForEss || !(pooled_ > 0)) return kUndefined;
  Autocovariance covariance(centred_, length_);
  const auto correlation = [&](std::size_t lag) {
    return 1 - (within_ - covariance.at(lag)) / pooled_;
  };

  // Geyer's initial monotone sequence: sum pairs of lags while they are positive, and let none
  // exceed the one before.
  std::size_t lag = 0;
  double even = 1;
  double pair = even + correlation(1);
  double lowest_pair = pair;
  double sum = 0;
  while (lag + 5 < length_ && pair > 0) {
    lowest_pair = std::min(lowest_pair, pair);
    sum += lowest_pair;
    lag += 2;
    even = correlation(lag);
    pair = even + correlation(lag + 1);
  }
  if (lag == 0) sum = 1;  // as R's posterior has it: with no pair to sum, a draw counts as half
  const double last = pair >= 0 ? even : std::max(even, 0.0);

  // The floor caps the ESS of antithetic chains, whose estimate is unstable.
  const auto total = static_cast<double>(centred_.size());
  return total / std::max(2 * sum - 1 + last, 1 / std::log10(total));
}

}  // namespace mixwell
