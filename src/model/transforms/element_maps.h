// The formulas for one bounded element, shared by fixed and varying ranges.
#pragma once

#include <cmath>

#include "model/transforms/elementwise.h"

namespace mixwell {

struct Mapped {
  double x;
  double log_jacobian;
};

// x = lower + exp(u), or upper - exp(u).
class HalfLineMap {
 public:
  explicit HalfLineMap(const Range& range)
      : bound_(range.has_lower() ? range.lower : range.upper),
        direction_(range.has_lower() ? 1 : -1) {}

  static double slope(double u) { return std::exp(u); }
  Mapped constrain(double u, double slope) const { return {bound_ + direction_ * slope, u}; }
  double pull_back(double slope, double grad_x, double grad_log_jacobian) const {
    return grad_x * direction_ * slope + grad_log_jacobian;
  }
  double unconstrain(double x) const { return std::log(direction_ * (x - bound_)); }

 private:
  double bound_;
  double direction_;
};

// x = lower + (upper - lower) logistic(u), measured from the nearer bound to keep its precision.
class IntervalMap {
 public:
  explicit IntervalMap(const Range& range)
      : lower_(range.lower),
        upper_(range.upper),
        unit_(std::isfinite(upper_ - lower_) ? 1 : 2),
        width_(distance(lower_, upper_)) {}

  // The interval's length is their product. Its log is left out of the log Jacobian below.
  double width() const { return width_; }
  double unit() const { return unit_; }

  Mapped constrain(double u, double& share) const {
    const double odds = std::exp(-std::abs(u));
    share = odds / (1 + odds);
    return {u > 0 ? upper_ - gap(share) : lower_ + gap(share),
            -(std::abs(u) + 2 * std::log(1 + odds))};
  }
  double pull_back(double u, double share, double grad_x, double grad_log_jacobian) const {
    return grad_x * (gap(share) * (1 - share)) -
           grad_log_jacobian * std::copysign(1 - 2 * share, u);
  }
  double unconstrain(double x) const {
    return std::log(distance(lower_, x)) - std::log(distance(x, upper_));
  }

 private:
  double distance(double from, double to) const { return to / unit_ - from / unit_; }
  // The length of a share, at most a half, of the interval.
  double gap(double share) const { return width_ * (unit_ * share); }

  double lower_;
  double upper_;
  double unit_;  // of distances: 2 where the width would otherwise overflow
  double width_;
};

}  // namespace mixwell
