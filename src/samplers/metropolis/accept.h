// The Metropolis-Hastings decision.
#pragma once

#include <algorithm>
#include <cmath>

#include "model/density.h"
#include "samplers/transition.h"
#include "support/random.h"

namespace mixwell {

// log_ratio is log q(current | proposed) - log q(proposed | current). A rejection leaves `current`
// as it is, to be drawn again.
inline Transition accept_or_reject(Point& current, const Point& proposed, double log_ratio,
                                   Random& random) {
  Transition result;
  if (!std::isfinite(proposed.lp)) return result;
  result.accept_stat = std::exp(std::min(0.0, proposed.lp - current.lp + log_ratio));
  result.accepted = random.chance(result.accept_stat);
  if (result.accepted) current = proposed;
  return result;
}

}  // namespace mixwell
