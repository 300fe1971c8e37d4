// The table of a distribution, from either of the curves that can describe it.
#pragma once

#include "direct/curve.h"
#include "direct/table.h"

namespace mixwell::direct {

// The curve is never evaluated at a bound.
Table tabulate_density(const Curve& curve, bool is_log, Interval support);

Table tabulate_cdf(const Curve& curve, Interval support);

}  // namespace mixwell::direct
