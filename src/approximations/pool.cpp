#include "approximations/pool.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "approximations/coverage.h"
#include "draws/weights.h"
#include "support/error.h"

namespace mixwell {

DrawPool::DrawPool(Run& run, std::vector<Normal> normals)
    : run_(run), normals_(std::move(normals)) {
  for (const Normal& normal : normals_) log_normalisers_.push_back(normal.log_normaliser());
}

Vector DrawPool::position(std::size_t index) const {
  Random random({run_.seed(), 0, Purpose::kSampler, 1, index});
  return normals_[index % normals_.size()].draw(random);
}

double DrawPool::log_density(const Vector& position) const {
  Vector logs(normals_.size());
  for (std::size_t k = 0; k < logs.size(); ++k) {
    logs[k] = -normals_[k].squared_distance(position) / 2 - log_normalisers_[k];
  }
  return normalise_exp(logs, logs) - std::log(static_cast<double>(logs.size()));
}

Row DrawPool::row(std::size_t k) const {
  return {position(kept_[k].index), kept_[k].lp, kept_[k].lp_approx};
}

void DrawPool::fill(std::size_t count) {
  kept_.reserve(count);
  run_.driver().run(1, [&](Lane& lane, std::size_t /*index*/) { return add_draws(lane, count); });
  run_.driver().set_progress(MW_PHASE_SAMPLING, count, count);
}

Task<> DrawPool::add_draws(Lane& lane, std::size_t count) {
  constexpr std::size_t kMostTriesForEach = 100;
  const std::size_t at_once = points_at_once(run_.space().dimension());
  while (kept_.size() < count) {
    if (tried_ > kSmallestPool + kMostTriesForEach * kept_.size()) {
      fail(MW_ERROR_DENSITY, "Only ", kept_.size(), " of ", tried_,
           " draws of the approximation have a density above zero; for one, ", first_zero_,
           ". Declare the bounds that the model needs, or use a sampler.");
    }
    run_.driver().set_progress(MW_PHASE_SAMPLING, kept_.size(), count);
    std::vector<Point> points(std::min(at_once, count - kept_.size()));
    for (std::size_t k = 0; k < points.size(); ++k) points[k].position = position(tried_ + k);
    co_await lane.evaluate(points);
    for (Point& point : points) {
      if (std::isfinite(point.lp)) {
        kept_.push_back({tried_, point.lp, log_density(point.position)});
      } else if (first_zero_.empty()) {
        first_zero_outcome_ = co_await lane.port().evaluate(point);
        first_zero_ = lane.port().density().describe_outcome();
      }
      ++tried_;
    }
  }
}

void DrawPool::warn_of_zeros() {
  constexpr double kHarmlessPercent = 1;
  const std::size_t zeros = tried_ - kept_.size();
  const double percent = 100 * static_cast<double>(zeros) / static_cast<double>(tried_);
  const bool nan = first_zero_outcome_ == Outcome::kNan;
  if (!nan && percent <= kHarmlessPercent) return;
  run_.warn(nan ? MW_WARNING_NAN : MW_WARNING_PARETO_K, "", Rounded{percent},
            "% of the approximation's draws (", zeros, " of ", tried_,
            ") have no density and were replaced; for one, ", first_zero_, ". ",
            std::isnan(run_.figures().log_evidence) ? "" : "The log evidence still counts them. ",
            "Declare bounds that exclude such points, or mend the model.");
}

// A point is missed if its ratio is above every draw's, and well above their mean.
void DrawPool::warn_of_missed_mass(Vector ratios) {
  constexpr double kWellAbove = 2;
  constexpr double kHarmlessPercent = 5;
  constexpr std::size_t kMostProbes = 4000;
  const std::size_t probes = std::min(size(), kMostProbes);
  const double highest = std::ranges::max(ratios);
  const double log_covered = normalise_exp(ratios, ratios) - std::log(tried_);
  const double level = std::max(highest, log_covered + kWellAbove);
  const double log_missed = log_missed_mass(run_, normals_, probes, [&](const Point& point) {
    return point.lp - log_density(point.position) > level;
  });
  const double percent = 100 / (1 + std::exp(log_covered - log_missed));
  if (percent <= kHarmlessPercent) return;
  run_.warn(
      MW_WARNING_PARETO_K, "", "The approximation is too narrow: wider probes put about ",
      std::min(std::round(percent), 99.0),
      "% of the posterior, or more, where it makes no draws. Pareto k cannot see that, and the "
      "draws cannot be trusted. The posterior may have a kink, a spike, heavy tails, a curved "
      "or endless ridge, or another mode. Use a sampler.");
}

Smoothed DrawPool::weigh() {
  // Ratios this close weigh the same, whatever the shape of what little varies.
  constexpr double kEvenRatios = 0.01;
  Vector ratios;
  for (const Kept& kept : kept_) ratios.push_back(kept.lp - kept.lp_approx);
  Smoothed smoothed = smooth_log_ratios(ratios);
  const auto [lowest, highest] = std::ranges::minmax(ratios);
  if (highest - lowest < kEvenRatios) smoothed.pareto_k = 0;

  run_.figures().pareto_k = smoothed.pareto_k;
  if (const double limit = pareto_k_limit(size()); smoothed.pareto_k > limit) {
    run_.warn(MW_WARNING_PARETO_K, "", "Pareto k is ", Rounded{smoothed.pareto_k}, ", above ",
              Rounded{limit, 2},
              ": the approximation misses parts of the posterior, so its draws cannot be trusted. "
              "Use a sampler, or reparameterise to bring the posterior nearer to a normal.");
  } else {
    warn_of_missed_mass(std::move(ratios));
  }
  warn_of_zeros();
  return smoothed;
}

}  // namespace mixwell
