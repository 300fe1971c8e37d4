// A family used once, with nothing prepared.
#pragma once

#include <cstddef>

#include "distributions/arguments.h"
#include "distributions/family.h"

namespace mixwell::distributions {

// The sum over n elements. `operands` starts with the variate.
double log_density(const Family& family, const Arguments& operands, std::size_t n);

// A draw at element i of the call's arguments. Fails if they are invalid.
double draw(const Family& family, Random& random, const Call& call, std::size_t i);

// Stores n draws.
void draw(const Family& family, Random& random, const Arguments& arguments, double* out,
          std::size_t n);

}  // namespace mixwell::distributions
