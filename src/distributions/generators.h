// The random draws that the families' generators are built from. They are exact at any arguments.
#pragma once

#include "simd/wide.h"
#include "support/random.h"

namespace mixwell::distributions {

using simd::Wide;

// These two have rate 1.
Wide draw_exponential(Random& random);
Wide draw_gamma(Random& random, Wide shape);

// A probability and its complement, each to full precision.
struct Chances {
  Wide success;
  Wide failure;
};

Chances chances_from_log_odds(Wide log_odds);
Chances draw_beta(Random& random, Wide alpha, Wide beta);

Wide draw_binomial(Random& random, Wide trials, Chances chances);
Wide draw_poisson(Random& random, Wide mean);

}  // namespace mixwell::distributions
