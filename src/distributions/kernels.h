// The vector loops of the families, on the active instruction set.
#pragma once

#include <array>
#include <cstddef>

#include "distributions/call.h"

namespace mixwell::distributions {

// Returns the sum of the log densities, or NaN if it meets an element that is not ordinary. n >= 1.
using Kernel = double (*)(const Call& call);

// The same loop, compiled for any call and for the commonest ones.
struct Kernels {
  Kernel general;
  // For prepared calls, by the set of real arguments that vary.
  std::array<Kernel, bit(kMostOperands)> prepared_sum;
  std::array<Kernel, bit(kMostOperands)> prepared_pointwise;
};

// One for each family, in the order of the table.
template <class Isa>
const Kernels* kernels_for(Isa isa);

}  // namespace mixwell::distributions
