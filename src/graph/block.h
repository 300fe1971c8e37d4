// An operation that is kept whole, such as a Cholesky factorisation or a user's callback.
#pragma once

#include <cstddef>
#include <span>

#include "mixwell.h"

namespace mixwell::graph {

// Immutable. Neither direction may allocate: whatever they need, or share, goes in `scratch`.
class Block {
 public:
  struct Arrays {
    std::span<const double> in;
    std::span<double> out;
    double* scratch;
  };

  virtual ~Block() = default;

  virtual std::size_t outputs() const = 0;
  virtual std::size_t scratch_size() const { return 0; }
  virtual bool differentiable() const { return true; }

  // Returns false where the inputs are outside its domain, which rejects the point.
  virtual bool forward(const Arrays& arrays, bool backward_follows, mw_call& call) const = 0;
  // Takes the arrays as forward left them, and adds to in_adjoints, which arrive zeroed.
  virtual void backward(const Arrays& arrays, const double* out_adjoints,
                        double* in_adjoints) const = 0;
};

}  // namespace mixwell::graph
