// Figures from the sampler's own columns. Each is NaN where the draws lack the column for it.
#pragma once

#include <cstddef>
#include <string_view>

#include "draws/draws.h"

namespace mixwell {

// The share of Metropolis proposals accepted, or else the mean acceptance probability.
double acceptance_rate(const Draws& draws, std::size_t chain);
double divergences(const Draws& draws, std::size_t chain);
// The energy's mean squared change from draw to draw, over its variance.
double ebfmi(const Draws& draws, std::size_t chain);

// One of the above by name. MW_ALL_CHAINS gives their mean, sum and lowest in turn.
// Likewise an approximation's "pareto_k" (the highest), "log_evidence" (the mean) and "evaluations"
// (the sum).
double chain_diagnostic(const Draws& draws, std::size_t chain, std::string_view name);

}  // namespace mixwell
