// The two proposals of adaptive Metropolis, and the tuning of their lengths and their mix.
//
// The walk is a Gaussian random walk in the learned metric, and works on any posterior. The leap is
// a Crank-Nicolson move that leaves a fitted Student t unchanged. The closer the posterior is to
// that t, the longer leaps get, up to nearly independent draws. Each is used as far as it moves the
// chain.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "samplers/metric.h"
#include "samplers/step_tuner.h"
#include "samplers/transition.h"
#include "support/archive.h"
#include "support/random.h"

namespace mixwell {

class Proposals {
 public:
  explicit Proposals(std::size_t dimension);

  // Returns the Hastings log ratio.
  double propose(const Vector& from, Vector& to, Random& random);
  // Tunes the proposal that was made last.
  void observe(const Transition& transition);

  // Without a centre there are no leaps.
  void fit(Metric metric, Vector centre);
  // Sets the mix from the moves since the last call. While learning, neither proposal is dropped.
  void choose_mix(bool learning);

  const Metric& metric() const { return metric_; }
  double walk_step() const { return kinds_[kWalk].tuner.step(); }
  // The walk's step, relative to what a normal with the metric's covariance would allow.
  double relative_walk_step() const { return walk_step() / ideal_walk_step(); }
  // The moves since the mix was last chosen, as an effective sample size if the metric is right.
  double evidence() const;

  void save(Writer& writer) const;
  void load(Reader& reader);

 private:
  static constexpr std::size_t kWalk = 0;
  static constexpr std::size_t kLeap = 1;

  struct Kind {
    StepTuner tuner;
    double tries = 0;
    double squared_jumps = 0;

    template <class Archive>
    void serialize(Archive& archive) {
      archive(tuner, tries, squared_jumps);
    }
  };

  double ideal_walk_step() const;
  double leap(const Vector& from, Random& random);

  const simd::LinearKernels& linear_ = simd::linear_kernels();
  Metric metric_;
  Vector centre_;
  std::array<Kind, 2> kinds_;
  double leap_share_ = 0;

  std::size_t last_kind_ = kWalk;
  Vector jump_;  // whitened
  Vector offset_;
};

}  // namespace mixwell
