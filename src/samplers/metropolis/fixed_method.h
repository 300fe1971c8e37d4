// Metropolis-Hastings on the declared values, with nothing to tune: a Gaussian random walk with
// given scales, or the user's proposal. Warm-up only discards iterations.
#pragma once

#include <memory>

#include "samplers/method.h"
#include "samplers/settings.h"

namespace mixwell {

std::unique_ptr<Method> make_fixed_metropolis(const Settings& settings);

}  // namespace mixwell
