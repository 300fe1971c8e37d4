#include "samplers/metropolis/coordinate_climb.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace mixwell {
namespace {

// The factors balance where a third of the moves are accepted, at about this many standard
// deviations.
constexpr double kGrowth = 2.25;
constexpr double kShrinkage = 2.0 / 3;
constexpr double kStepsPerScale = 3.5;

}  // namespace

void CoordinateClimb::begin(const Vector& scales) {
  steps_.resize(scales.size());
  for (std::size_t i = 0; i < scales.size(); ++i) steps_[i].size = kStepsPerScale * scales[i];
}

void CoordinateClimb::propose(const Vector& from, Vector& to, Random& random) const {
  to = from;
  to[next_] += steps_[next_].size * random.normal();
}

void CoordinateClimb::observe(bool accepted, double lp) {
  constexpr int kSuspiciousStreak = 5;
  constexpr int kReversalsNeeded = 3;
  constexpr std::uint64_t kCalmSweeps = 15;

  Step& step = steps_[next_];
  if (step.streak != 0 && accepted != (step.streak > 0)) {
    step.streak = 0;
    ++step.reversals;
  }
  step.streak += accepted ? 1 : -1;
  const double factor = accepted ? kGrowth : kShrinkage;
  const double size =
      step.size * (std::abs(step.streak) > kSuspiciousStreak ? factor * factor : factor);
  if (std::isnormal(size)) step.size = size;

  next_ = (next_ + 1) % steps_.size();
  if (next_ != 0) return;
  climb_.observe(lp, steps_.size());
  finished_ = climb_.calm() >= kCalmSweeps &&
              std::all_of(steps_.begin(), steps_.end(),
                          [](const Step& each) { return each.reversals >= kReversalsNeeded; });
}

Vector CoordinateClimb::scales() const {
  Vector scales;
  for (const Step& step : steps_) scales.push_back(step.size / kStepsPerScale);
  return scales;
}

}  // namespace mixwell
