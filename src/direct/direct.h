// Independent draws from a distribution of one number.
#pragma once

#include <span>
#include <string_view>

#include "direct/curve.h"
#include "support/random.h"

namespace mixwell::direct {

// Each draw is the quantile of the next uniform number. `kind` says what the function is.
void draw_by_inversion(Random& random, std::string_view kind, mw_curve_fn function, void* user,
                       Interval support, std::span<double> out);

// Returns the acceptance rate.
double draw_by_rejection(Random& random, const Curve& log_density, const Curve& log_envelope,
                         const Curve& propose, std::span<double> out);

}  // namespace mixwell::direct
