// Compares a user's gradient with differences of the log density.
#pragma once

#include <cstdint>
#include <optional>

#include "samplers/port.h"
#include "support/random.h"
#include "support/task.h"

namespace mixwell {

struct GradientMismatch {
  std::uint64_t coordinate = 0;
  double supplied = 0;  // both with respect to the unconstrained coordinate
  double by_differences = 0;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(coordinate, supplied, by_differences);
  }
};

// Moves all coordinates at once, and halves the set only where that shows a fault: a right gradient
// costs three evaluations in any dimension. `scales` are the posterior's, roughly.
Task<std::optional<GradientMismatch>> check_gradient(const Point& start, const Vector& scales,
                                                     Port& port, Random& random);

}  // namespace mixwell
