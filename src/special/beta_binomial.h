// The tails of the beta-binomial distribution.
#pragma once

#include "special/incomplete.h"

namespace mixwell::special {

// For 0 <= count < trials. The first partial is 0.
LogTail log_beta_binomial_tail(Tail tail, Wide count, Wide trials, Wide a, Wide b);

}  // namespace mixwell::special
