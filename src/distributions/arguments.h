// The parallel arrays in which the C interface passes arguments and takes back their partials.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "distributions/call.h"

namespace mixwell::distributions {

struct Arguments {
  const double* const* values;
  const std::size_t* sizes;  // NULL if all are scalars
  double* const* partials;   // NULL if none is wanted

  std::size_t size(std::size_t index) const { return sizes != nullptr ? sizes[index] : 1; }
  bool varies(std::size_t index) const { return size(index) != 1; }
  double value(std::size_t index, std::size_t i) const {
    return values[index][varies(index) ? i : 0];
  }
  double* partial(std::size_t index) const {
    return partials != nullptr ? partials[index] : nullptr;
  }

  Arguments from(std::size_t first) const {
    return {values + first, sizes != nullptr ? sizes + first : nullptr,
            partials != nullptr ? partials + first : nullptr};
  }

  void bind(std::size_t index, Call& call, std::size_t operand) const {
    call.values[operand] = values[index];
    call.partials[operand] = partial(index);
    if (varies(index)) call.varying |= bit(operand);
  }
};

// Callers outside see invalid arguments as a density of zero.
inline double zero_if_invalid(double log_density) {
  return std::isnan(log_density) ? -kInfinity : log_density;
}

// Returns evaluate() as callers outside see it: with partials of 0 if there are no observations or
// the sum is not finite.
template <class Evaluate>
double settled_sum(std::size_t n, const Arguments& arguments, std::size_t count,
                   Evaluate evaluate) {
  const double sum = n > 0 ? evaluate() : 0;
  if (n > 0 && std::isfinite(sum)) [[likely]] {
    return sum;
  }
  for (std::size_t index = 0; index < count; ++index) {
    if (double* partial = arguments.partial(index))
      std::fill_n(partial, arguments.size(index), 0.0);
  }
  return zero_if_invalid(sum);
}

}  // namespace mixwell::distributions
