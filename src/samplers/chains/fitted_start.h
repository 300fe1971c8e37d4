// Scouts that fit an approximation instead of sampling, under the option "start". Each function
// returns nothing where the posterior has no such approximation.
#pragma once

#include <optional>

#include "samplers/chains/start_search.h"

namespace mixwell {

// Fails if the model is too large for the approximation that the settings ask for.
void check_fitted_start(const Settings& settings);

// Under Laplace, a mode and its scales. Under Pathfinder, a draw and the covariance that made it.
Task<std::optional<Start>> scout_by_fit(const ParameterSpace& space, const Settings& settings,
                                        Vector position, Port& port, Random& random);

// The chain's start, from the scout that it follows.
Task<std::optional<Start>> start_from_fit(const ParameterSpace& space, const Settings& settings,
                                          Start scout, Port& port, Random& random);

}  // namespace mixwell
