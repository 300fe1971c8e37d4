// What is known of each chain's start, from a warm start and from the user's starting values.
#pragma once

#include <vector>

#include "model/parameter_space.h"
#include "options/options.h"
#include "samplers/method.h"

namespace mixwell {

// Both positions are unconstrained, with NaN where nothing is known.
struct StartingValues {
  Vector required;   // the user's: the chain starts there or fails
  Vector preferred;  // those and the warm start's, which new data may rule out
  Vector declared;   // the user's as they were given, free of the transforms' rounding
  Tuning tuning;

  bool any_given() const;
  // The declared values at a position that has the user's, with those exact.
  Vector declared_at(const Vector& position, Density& density) const;
};

std::vector<StartingValues> starting_values(const ParameterSpace& space, const Options& options,
                                            const Settings& settings);

}  // namespace mixwell
