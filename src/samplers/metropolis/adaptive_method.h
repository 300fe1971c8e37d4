// Metropolis that needs no tuning. Warm-up has three stages:
//   climb   one coordinate at a time, until the log density stops rising;
//   learn   the covariance, from ever longer windows, until the chains have crossed it often
//   enough; finish  the lengths and the mix of the proposals alone.
#pragma once

#include <memory>

#include "samplers/method.h"
#include "samplers/settings.h"

namespace mixwell {

std::unique_ptr<Method> make_adaptive_metropolis(const Settings& settings);

}  // namespace mixwell
