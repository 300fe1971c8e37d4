#include "samplers/metropolis/proposals.h"

#include <algorithm>
#include <boost/random/chi_squared_distribution.hpp>
#include <cmath>
#include <utility>

namespace mixwell {
namespace {

// The t is wider than the draws and has heavy tails, because a leap holds the chain for long
// wherever the posterior outweighs the t, as along the arms of a curved ridge.
constexpr double kDegreesOfFreedom = 3;
constexpr double kSquaredScale = 1.5;
constexpr double kLeapAcceptance = 0.35;

}  // namespace

Proposals::Proposals(std::size_t dimension) : jump_(dimension), offset_(dimension) {
  kinds_[kWalk].tuner.set_step(ideal_walk_step());
  kinds_[kLeap].tuner.set_step(std::min(1.0, ideal_walk_step()));
}

double Proposals::ideal_walk_step() const {
  return 2.38 / std::sqrt(static_cast<double>(jump_.size()));
}

double Proposals::propose(const Vector& from, Vector& to, Random& random) {
  last_kind_ = random.chance(leap_share_) ? kLeap : kWalk;
  random.fill_normal(jump_);
  double log_ratio = 0;
  if (last_kind_ == kLeap) {
    log_ratio = leap(from, random);
  } else {
    for (double& component : jump_) component *= walk_step();
  }
  metric_.move(to, from, 1, jump_);
  return log_ratio;
}

// A t is a normal with a random variance. This draws the variance given the point, and then moves
// in a way that leaves that normal unchanged.
double Proposals::leap(const Vector& from, Random& random) {
  const std::size_t n = jump_.size();
  const double freedom = kDegreesOfFreedom + static_cast<double>(n);
  const auto radius = [&] {
    return kDegreesOfFreedom * kSquaredScale + linear_.dot(offset_.data(), offset_.data(), n);
  };

  metric_.whiten_offset(offset_, from, centre_);
  const double before = radius();
  const double length = kinds_[kLeap].tuner.step();
  const double noise =
      length * std::sqrt(before / boost::random::chi_squared_distribution<double>(freedom)(random));
  const double pull = std::sqrt(1 - length * length) - 1;
  for (std::size_t i = 0; i < n; ++i) {
    jump_[i] = pull * offset_[i] + noise * jump_[i];
    offset_[i] += jump_[i];
  }
  return freedom / 2 * std::log(radius() / before);
}

void Proposals::observe(const Transition& transition) {
  const auto dimension = static_cast<double>(jump_.size());
  Kind& kind = kinds_[last_kind_];
  kind.tries += 1;
  if (transition.accept_stat > 0) {
    kind.squared_jumps +=
        transition.accept_stat * linear_.dot(jump_.data(), jump_.data(), jump_.size());
  }
  kind.tuner.observe(transition.accept_stat,
                     last_kind_ == kWalk ? 0.234 + 0.206 / dimension : kLeapAcceptance);
  if (last_kind_ == kLeap) kind.tuner.set_step(std::min(kind.tuner.step(), 1.0));
}

void Proposals::fit(Metric metric, Vector centre) {
  metric_ = std::move(metric);
  centre_ = std::move(centre);
  kinds_[kWalk].tuner.set_step(std::sqrt(walk_step() * ideal_walk_step()));
  for (Kind& kind : kinds_) kind.tuner.forget(5);
  leap_share_ = centre_.empty() ? 0 : std::max(leap_share_, 0.2);
}

double Proposals::evidence() const {
  return (kinds_[kWalk].squared_jumps + kinds_[kLeap].squared_jumps) /
         (4 * static_cast<double>(jump_.size()));
}

void Proposals::choose_mix(bool learning) {
  // Some walking always remains, to bring the chain back from where the fitted t is too thin.
  const double most_leaps = learning ? 0.7 : 0.85;
  const auto reach = [](const Kind& kind) {
    return kind.squared_jumps / std::max(kind.tries, 1.0);
  };
  const double ratio = reach(kinds_[kLeap]) / reach(kinds_[kWalk]);
  if (ratio >= 0) leap_share_ = std::min(most_leaps, 1 - 1 / (1 + ratio * ratio));
  for (Kind& kind : kinds_) kind.tries = kind.squared_jumps = 0;
}

void Proposals::save(Writer& writer) const {
  writer(metric_, centre_, kinds_[kWalk], kinds_[kLeap], leap_share_);
}

void Proposals::load(Reader& reader) {
  reader(metric_, centre_, kinds_[kWalk], kinds_[kLeap], leap_share_);
  require_consistent(metric_.dimension() == jump_.size() &&
                     (centre_.size() == jump_.size() || leap_share_ == 0));
}

}  // namespace mixwell
