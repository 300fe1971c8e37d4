#include "draws/statistics.h"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>
#include <utility>

namespace mixwell {
namespace {

template <class Value, class Compute>
const Value& cached(std::optional<Value>& slot, Compute compute) {
  return slot ? *slot : slot.emplace(compute());
}

double square(double x) { return x * x; }

}  // namespace

Statistics::Statistics(const Draws& draws)
    : draws_(draws),
      half_(draws.count / 2),
      split_size_(2 * half_ * draws.chains),
      scores_(split_size_),
      values_(draws.count * draws.chains) {}

void Statistics::turn_to(std::size_t column) {
  double* next_half = values_.data();
  for (std::size_t chain = 0; chain < draws_.chains; ++chain) {
    const auto series = draws_.series(column, chain);
    next_half = std::ranges::copy(series.first(half_), next_half).out;
    next_half = std::ranges::copy(series.last(half_), next_half).out;
    if (draws_.count % 2 == 1) values_[split_size_ + chain] = series[half_];
  }
  finite_ = all_finite(values_);
  sortable_ = !values_.empty() &&
              (finite_ || std::ranges::none_of(values_, [](double x) { return std::isnan(x); }));
  cache_ = {};
}

const Deviations& Statistics::deviations() {
  return cached(cache_.deviations, [&] { return Deviations(values_); });
}

const std::vector<Ranked>& Statistics::sorted() {
  return cached(cache_.sorted, [&] { return sort_with_positions(values_); });
}

const Mixing& Statistics::ranks() {
  return cached(cache_.ranks, [&] { return Mixing(scores_.of(sorted()), half_); });
}

template <class Transform>
double Statistics::ess_of(std::span<const double> values, Transform transform) const {
  std::vector<double> transformed(split_size_);
  std::ranges::transform(values.first(split_size_), transformed.begin(), transform);
  return Mixing(std::move(transformed), half_).ess();
}

double Statistics::mean() { return deviations().mean; }

double Statistics::sd() {
  if (values_.size() < 2) return kUndefined;
  const double squares = sum_of_squares(deviations().values);
  return deviations().unit * std::sqrt(squares / static_cast<double>(values_.size() - 1));
}

double Statistics::mad() {
  constexpr double kToNormalSd = 1.4826;
  if (!std::isfinite(median())) return kUndefined;
  return kToNormalSd * quantile_of(fold(sorted(), median()), 0.5);
}

double Statistics::quantile(double probability) {
  return sortable_ ? quantile_of(sorted(), probability) : kUndefined;
}

double Statistics::rhat_bulk() { return sortable_ ? ranks().rhat() : kUndefined; }

double Statistics::rhat_folded() {
  if (!std::isfinite(median())) return kUndefined;
  return Mixing(scores_.of(fold(sorted(), median())), half_).rhat();
}

double Statistics::rhat() {
  const double bulk = rhat_bulk();
  const double folded = rhat_folded();
  return std::isunordered(bulk, folded) ? kUndefined : std::max(bulk, folded);
}

double Statistics::ess_bulk() { return sortable_ ? ranks().ess() : kUndefined; }

double Statistics::ess_tail() {
  const double lower = ess_quantile(kLowerTail);
  const double upper = ess_quantile(kUpperTail);
  return std::isunordered(lower, upper) ? kUndefined : std::min(lower, upper);
}

double Statistics::ess_mean() {
  return cached(cache_.ess_mean, [&] { return ess_of(deviations().values, std::identity()); });
}

double Statistics::ess_sd() {
  return ess_of(deviations().values, [](double x) { return std::abs(x); });
}

double Statistics::ess_quantile(double probability) {
  if (!finite_) return kUndefined;
  // No draw is above the largest, so that quantile is moved down by half a draw.
  const auto size = static_cast<double>(values_.size());
  const double limit = quantile(probability == 1 ? (size - 0.5) / size : probability);
  return ess_of(values_, [limit](double x) { return x <= limit ? 1.0 : 0.0; });
}

double Statistics::mcse_mean() { return sd() / std::sqrt(ess_mean()); }

double Statistics::mcse_sd() {
  const double ess = ess_of(deviations().values, square);
  if (std::isnan(ess)) return kUndefined;
  std::vector<double> squares = deviations().values;
  for (double& value : squares) value = square(value);
  const double variance = centre(squares);
  const double variance_of_squares = sum_of_squares(squares) / static_cast<double>(squares.size());
  // The delta method, from the error of the variance to that of its root.
  return deviations().unit * std::sqrt(variance_of_squares / ess / variance) / 2;
}

double Statistics::mcse_quantile(double probability) {
  const double ess = ess_quantile(probability);
  if (std::isnan(ess)) return kUndefined;
  // Half the distance between the draws one standard error either side of the quantile. The normal
  // probabilities have the digits that R's posterior gives them.
  const auto size = static_cast<double>(values_.size());
  const auto place = [&](double level) {
    return size * boost::math::ibeta_inv(ess * probability + 1, ess * (1 - probability) + 1, level);
  };
  const auto draw = [&](double rank) {
    return sorted()[static_cast<std::size_t>(std::clamp(rank, 1.0, size)) - 1].value;
  };
  return draw(std::ceil(place(0.8413447))) / 2 - draw(std::floor(place(0.1586553))) / 2;
}

const char* Statistics::undefined_reason() {
  static_assert(kFewestDraws == 6);
  if (draws_.count < kFewestDraws) return "The chains have fewer than 6 draws each.";
  if (!sortable_) return "Some draws are NaN.";
  if (!finite_) return "Some draws are infinite.";
  if (all_equal(values_)) return "The draws are constant.";
  if (std::isnan(rhat_bulk())) return "The draws are constant but for the middle of a chain.";
  if (std::isnan(rhat_folded())) return "The draws are all equally far from their median.";
  if (std::isnan(ess_tail()))
    return "So many draws are tied that none lies beyond a tail quantile.";
  return nullptr;
}

}  // namespace mixwell
