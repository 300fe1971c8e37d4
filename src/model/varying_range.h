// A range that differs between a variable's elements, or that depends on earlier parameters.
#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace mixwell {

// A range has two fields: lower and upper (infinite where absent), or offset and multiplier. An
// array of ranges holds the first field and then the second, each in the element order of x.
struct RangeLayout {
  bool bounds = true;
  // A shared field is stored once, for all elements, which is faster.
  bool first_shared = false;
  bool second_shared = false;

  std::size_t second_at(std::size_t elements) const { return first_shared ? 1 : elements; }
  std::size_t size(std::size_t elements) const {
    return second_at(elements) + (second_shared ? 1 : elements);
  }
};

// Immutable, so threads may share one if each brings its own scratch.
class VaryingRange {
 public:
  virtual ~VaryingRange() = default;

  virtual RangeLayout layout() const = 0;
  // As declared, such as "<lower=0, upper=1 - alpha>".
  virtual std::string text() const = 0;
  // The indices of x that it reads, all in earlier variables. None if it reads only data.
  virtual std::span<const std::size_t> inputs() const = 0;
  virtual std::size_t scratch_size() const = 0;

  // Fills `ranges`, or returns false if the expressions reject. Does not allocate.
  virtual bool evaluate(const double* x, double* ranges, double* scratch) const = 0;
  // Adds to grad_x at the inputs, given the derivatives with respect to `ranges`. Takes scratch as
  // evaluate left it, and is never called without inputs.
  virtual void pull_back(const double* range_adjoints, double* scratch, double* grad_x) const = 0;
};

}  // namespace mixwell
