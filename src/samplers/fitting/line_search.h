#pragma once

#include <optional>

#include "samplers/fitting/surface.h"

namespace mixwell {

struct LineResult {
  std::optional<Point> point;  // with its gradient; none if the search got nowhere
  bool met_zero = false;       // whether it tried a point of zero density
};

// Looks along an uphill direction, first at `length` times it, for a higher point where the slope
// has eased (Wolfe's conditions). Where rounding hides the rise, the slope decides alone.
Task<LineResult> search_line(Surface& surface, const Point& from, const Vector& direction,
                             double length);

}  // namespace mixwell
