// Sufficient statistics, in centred form.
#pragma once

#include <array>
#include <cstddef>

#include "distributions/signature.h"

namespace mixwell::distributions {

// Under scalar arguments a sample's log-likelihood is `count` times the log density at its centre,
// plus a correction for its spread, which a family works out from `sums`. No large numbers are
// left to cancel, wherever the data lie.
struct Summary {
  double count;
  Operands<double> centre;  // of the variate and any counts
  std::array<Wide, 3> sums;
};

}  // namespace mixwell::distributions
