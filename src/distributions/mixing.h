// The vector loop that turns components' log densities and partials into a mixture's.
#pragma once

#include <cstddef>

#include "distributions/arguments.h"

namespace mixwell::distributions {

// How far the weights may be from summing to 1.
constexpr double kWeightTolerance = 1e-8;

// Observations start to start + n - 1, out of `observations`.
struct MixtureBlock {
  std::size_t start;
  std::size_t n;
  std::size_t observations;
  std::size_t components;
  // Where each component's arguments begin, and then where the last end.
  const std::size_t* first_arguments;
  // A scalar's partial is stored by the first block, and added to by the others.
  Arguments arguments;

  // A row for each argument, then a spare one. That of a weight holds its component's log
  // densities, and that of any other its partials, if they are wanted. Mixing overwrites them.
  double* rows;
  std::size_t row_length;

  // For all the observations, or NULL.
  double* pointwise;
  double* membership;

  double* row(std::size_t index) const { return rows + index * row_length; }
};

// Returns the block's log-likelihood. An element is NaN where its weights or a component are
// invalid.
using MixingKernel = double (*)(const MixtureBlock& block);

template <class Isa>
MixingKernel mixing_kernel_for(Isa isa);

}  // namespace mixwell::distributions
