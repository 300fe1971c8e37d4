// Transforms that act on each element alone.
#pragma once

#include <cstddef>
#include <limits>
#include <memory>

#include "model/transforms/transform.h"

namespace mixwell {

// A valid one has either bounds with lower < upper, or a finite offset and a positive multiplier.
struct Range {
  double lower = -std::numeric_limits<double>::infinity();
  double upper = std::numeric_limits<double>::infinity();
  double offset = 0;
  double multiplier = 1;

  bool has_lower() const { return lower != Range{}.lower; }
  bool has_upper() const { return upper != Range{}.upper; }
  bool is_bounded() const { return has_lower() || has_upper(); }
  bool is_interval() const { return has_lower() && has_upper(); }
  bool surrounds(double x) const { return x > lower && x < upper; }
  bool is_valid() const;
  bool operator==(const Range&) const = default;
};

// For a finite x. Nothing is inside an invalid range. `element` goes into the violation.
std::optional<Violation> check_inside(const Range& range, double x, std::size_t element);

std::unique_ptr<Transform> make_elementwise(const Range& range, std::size_t size);

}  // namespace mixwell
