// Evaluates a family at any operands: in vectors where they are ordinary, slowly where not.
#pragma once

#include <cmath>

#include "distributions/family.h"
#include "distributions/kernels.h"

namespace mixwell::distributions {

class Evaluator {
 public:
  explicit Evaluator(const Family& family);

  // Returns the sum of the log densities of n >= 1 elements. An element is -inf where its variate
  // is outside the support, and NaN where an argument is invalid. The partials of an element, or of
  // a sum, that is not finite mean nothing.
  double operator()(const Call& call) const {
    const double sum = kernel_for(call)(call);
    return std::isnan(sum) ? recover(call) : sum;
  }

  const Family& family() const { return *family_; }

 private:
  Kernel kernel_for(const Call& call) const {
    if (!call.prepared) return kernels_->general;
    const auto& table =
        call.pointwise != nullptr ? kernels_->prepared_pointwise : kernels_->prepared_sum;
    return table[call.varying & ~family_->observed];
  }

  double recover(const Call& call) const;

  const Family* family_;
  const Kernels* kernels_;
};

}  // namespace mixwell::distributions
