// The logarithms of the families' distribution functions, and of their complements.
#pragma once

#include "distributions/call.h"
#include "distributions/family.h"
#include "special/tail.h"

namespace mixwell::distributions {

using special::Tail;

// Reads n, values and varying. Stores n values at `pointwise`, and n partials at each of `partials`
// that is not null. A value is NaN for an invalid argument or a NaN variate. A variate outside the
// support, or infinite, gives the limit (0 or -inf) with zero partials.
using CdfKernel = void (*)(const Call& call);

// NULL if the family has none.
CdfKernel cdf_kernel(const Family& family, Tail tail);

}  // namespace mixwell::distributions
