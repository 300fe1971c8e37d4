// Tunes a step for a mean acceptance, by Robbins-Monro on its logarithm. It has no preferred size
// to shrink towards, so it works alike at every scale and after any number of iterations.
#pragma once

#include <algorithm>
#include <cmath>

namespace mixwell {

class StepTuner {
 public:
  double step() const { return step_; }
  void set_step(double step) { step_ = step; }

  // The step is from now on an average over at most this many iterations, and those to come.
  void forget(double remembered) { count_ = std::min(count_, remembered); }

  void observe(double acceptance, double target) {
    // Near the target, acceptance falls by about this much as the log step rises by 1.
    const double slope = 2.5 * target * (1 - target) + 0.02;
    count_ += 1;
    const double change = (acceptance - target) / (slope * (count_ + 2));
    step_ *= std::exp(std::clamp(change, -0.7, 0.7));
  }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(step_, count_);
  }

 private:
  double step_ = 1;
  double count_ = 0;
};

}  // namespace mixwell
