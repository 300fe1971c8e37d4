// Checks data and computed values against their declared constraints, as Stan does. Unlike a
// parameter, such a value may be infinite or lie on a bound.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "model/declaration.h"

namespace mixwell {

// An infinite bound is none. NaN breaks any other. `element` goes into the violation.
std::optional<Violation> check_bounds(double value, double lower, double upper,
                                      std::size_t element);

// The check of one item of a declaration's array: a scalar, a vector or a column-major matrix. It
// knows nothing of a varying range, whose bounds are for check_bounds.
class ValueCheck {
 public:
  explicit ValueCheck(const Declaration& declaration);

  std::size_t scratch_size() const { return structure_ ? structure_->scratch_size() : 0; }
  // Does not allocate.
  std::optional<Violation> operator()(const double* item, double* scratch) const;

 private:
  Range range_;
  std::size_t size_;
  std::shared_ptr<const Transform> structure_;
};

// "p[2] must sum to 1, but it sums to 0.75", or "s[1,3] is -1, but it must be at least 0". `index`
// is the item's place in the array, first index fastest.
std::string describe_violation(const Declaration& declaration, std::size_t index,
                               const double* item, const Violation& violation);

}  // namespace mixwell
