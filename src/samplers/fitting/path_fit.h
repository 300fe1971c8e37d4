// One path of Pathfinder (Zhang, Carpenter, Gelman and Vehtari, 2022): each step of L-BFGS implies
// a normal distribution, and the one with the highest evidence lower bound is taken.
#pragma once

#include <cstddef>
#include <limits>

#include "samplers/fitting/mode_search.h"
#include "samplers/fitting/normal.h"

namespace mixwell {

struct PathFit {
  Normal normal;
  double elbo = -std::numeric_limits<double>::infinity();  // -inf if no normal would do
  Summit summit;
};

// Each bound is estimated from `pairs` of opposite draws.
Task<PathFit> fit_path(Surface& surface, Point start, ModeSearch::Limits limits, std::size_t pairs,
                       Random& random);

}  // namespace mixwell
