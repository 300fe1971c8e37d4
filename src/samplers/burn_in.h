// The length of a warm-up that has little to learn: it lasts until the log density has long stopped
// rising.
#pragma once

#include <algorithm>
#include <cstdint>

#include "samplers/climb.h"
#include "samplers/method.h"
#include "samplers/settings.h"

namespace mixwell {

class BurnIn {
 public:
  explicit BurnIn(const Settings& settings) : settings_(settings) {}

  // `warm` if the chain goes on from an earlier warm-up.
  void begin(double lp, bool warm) {
    warm_ = warm;
    climb_.observe(lp, settings_.dimension);
  }
  void observe(double lp) {
    ++iteration_;
    climb_.observe(lp, settings_.dimension);
  }

  void hurry(Haste haste) { cut_ = cut_ || haste == Haste::kNoMoreWarmup; }

  std::uint64_t iteration() const { return iteration_; }
  bool climbing() const { return climb_.calm() < kClimbPatience && iteration_ < kLongestClimb; }
  bool done() const { return iteration_ >= planned_length(); }
  // The calm must last as long as the rise did, since a slow chain rises slowly.
  std::uint64_t planned_length() const {
    if (cut_) return iteration_;
    const std::uint64_t rise = iteration_ - climb_.calm();
    const std::uint64_t patience = warm_ ? kWarmPatience : kPatience;
    return settings_.warmup.value_or(std::min(rise + std::max(rise, patience), kLongest));
  }
  bool settled() const {
    if (!settings_.warmup) return iteration_ < kLongest;
    return warm_ || (iteration_ >= kShortest && !climbing());
  }
  // The weight of the latest iteration in a running average that forgets the climb.
  double learning_rate() const {
    return std::max(0.04, 2 / (static_cast<double>(climb_.calm()) + 3));
  }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(iteration_, climb_, warm_, cut_);
  }

 private:
  static constexpr std::uint64_t kClimbPatience = 15;
  static constexpr std::uint64_t kLongestClimb = 200;
  static constexpr std::uint64_t kShortest = 30;
  static constexpr std::uint64_t kWarmPatience = 30;
  static constexpr std::uint64_t kPatience = 100;
  static constexpr std::uint64_t kLongest = 20000;

  const Settings& settings_;
  std::uint64_t iteration_ = 0;
  Climb climb_;
  bool warm_ = false;
  bool cut_ = false;
};

// A running geometric mean, which follows a change of any size in a few steps.
inline double moved_towards(double mean, double observed, double rate) {
  return std::exp(std::lerp(std::log(mean), std::log(observed), rate));
}

}  // namespace mixwell
