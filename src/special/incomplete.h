// Logarithms of the regularised incomplete gamma and beta functions, with every partial.
#pragma once

#include "simd/wide.h"
#include "special/dual.h"
#include "special/tail.h"

namespace mixwell::special {

using simd::Wide;

// The partials are for log x (gamma) or log(x / y) (beta), and then for the shapes.
using LogTail = Dual<Wide, 3>;

// The logarithm of the other tail.
LogTail complement(const LogTail& tail);

// All arguments are positive and finite. y is 1 - x, which callers often know better than x.
LogTail log_incomplete_gamma(Tail tail, Wide a, Wide x);
LogTail log_incomplete_beta(Tail tail, Wide a, Wide b, Wide x, Wide y);

// The largest value of log(x^a y^b / B(a, b)), which is the log density of log(x / y).
LogTail log_beta_peak(Wide a, Wide b);

}  // namespace mixwell::special
