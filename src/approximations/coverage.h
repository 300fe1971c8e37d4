// Looks for mass where an approximation makes no draws, which Pareto k cannot see.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "approximations/run.h"
#include "samplers/fitting/normal.h"

namespace mixwell {

// The log of the density's integral over the points that are `missed`, by importance sampling:
// `count` probes from stretched copies of the normals. It errs on the low side, and is -inf if
// there is no sign of any.
double log_missed_mass(Run& run, std::span<const Normal> normals, std::size_t count,
                       const std::function<bool(const Point&)>& missed);

}  // namespace mixwell
