// A normal distribution on the unconstrained coordinates.
#pragma once

#include <cmath>
#include <numbers>

#include "samplers/fitting/surface.h"

namespace mixwell {

struct Normal {
  // The log of the integral of exp(-z'z / 2), where z are the metric's coordinates.
  double log_normaliser() const {
    const auto dimension = static_cast<double>(mean.size());
    return metric.log_volume() + dimension / 2 * std::log(2 * std::numbers::pi);
  }

  Vector at(const Vector& z, double length = 1) const {
    Vector position(mean.size());
    metric.move(position, mean, length, z);
    return position;
  }

  Vector draw(Random& random) const {
    Vector z(mean.size());
    random.fill_normal(z);
    return at(z);
  }

  // z'z
  double squared_distance(const Vector& position) const {
    Vector z(mean.size());
    metric.whiten_offset(z, position, mean);
    return dot(z, z);
  }

  Vector mean;
  Metric metric;
};

}  // namespace mixwell
