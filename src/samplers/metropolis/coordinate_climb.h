// The first stage of gradient-free warm-up. It moves one coordinate at a time, so that each finds
// its own scale however far that is from the others'.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/density.h"
#include "samplers/climb.h"
#include "support/archive.h"
#include "support/random.h"

namespace mixwell {

class CoordinateClimb {
 public:
  void begin(const Vector& scales);

  void propose(const Vector& from, Vector& to, Random& random) const;
  void observe(bool accepted, double lp);

  // The log density has stopped rising, and every step has been both too long and too short.
  bool finished() const { return finished_; }
  // Estimates of the conditional standard deviations.
  Vector scales() const;
  std::size_t dimension() const { return steps_.size(); }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(steps_, next_, climb_, finished_);
    require_consistent(steps_.empty() || next_ < steps_.size());
  }

 private:
  struct Step {
    double size = 1;
    std::int32_t streak = 0;  // acceptances in a row, or minus the rejections
    std::int32_t reversals = 0;

    template <class Archive>
    void serialize(Archive& archive) {
      archive(size, streak, reversals);
    }
  };

  std::vector<Step> steps_;
  std::uint64_t next_ = 0;
  Climb climb_;
  bool finished_ = false;
};

}  // namespace mixwell
