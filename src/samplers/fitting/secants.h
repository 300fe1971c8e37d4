// What L-BFGS knows of the posterior's covariance: a diagonal, corrected to agree with how the
// gradient changed over each of the latest steps.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>

#include "model/density.h"
#include "samplers/metric.h"

namespace mixwell {

class Secants {
 public:
  explicit Secants(std::size_t dimension) : variances_(dimension, 1.0) {}

  bool empty() const { return pairs_.empty(); }
  Vector scales() const;

  // Ignores a step over which the log density does not bend downwards.
  void add(const Point& from, const Point& to);
  // Forgets the steps.
  void restart(const Vector& scales);

  // The covariance times the gradient.
  Vector newton_step(const Vector& gradient) const;
  // The covariance, unless rounding has left it not positive definite.
  std::optional<Metric> metric() const;

 private:
  // Scaled so that step . fall is 1.
  struct Pair {
    Vector step;
    Vector fall;  // of the gradient
  };

  void refit_diagonal();

  Vector variances_;
  std::deque<Pair> pairs_;
};

}  // namespace mixwell
