// Compares a user's gradient with differences of the log density.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "draws/warning.h"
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

// The scales, with 0 for each coordinate so close to a bound that its declared value moves in steps
// too coarse for differences.
Vector checkable_scales(const ParameterSpace& space, const Point& point, Vector scales);

// Moves all coordinates at once, and halves the set only where that shows a fault: a right gradient
// costs three evaluations in any dimension. `scales` are the posterior's, roughly.
Task<std::optional<GradientMismatch>> check_gradient(const Point& start, const Vector& scales,
                                                     Port& port, Random& random);

// `place` is where it was found, and `harm` a sentence on what follows, without its full stop.
Warning gradient_warning(const ParameterSpace& space, const GradientMismatch& mismatch,
                         std::string_view place, std::string_view harm);

}  // namespace mixwell
