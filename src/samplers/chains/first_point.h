// The search for any point with a finite log density.
#pragma once

#include "model/parameter_space.h"
#include "samplers/chains/starting_values.h"
#include "samplers/port.h"
#include "samplers/settings.h"
#include "support/task.h"

namespace mixwell {

struct FirstPoint {
  Point point;
  bool random = false;  // whether any coordinate was left to chance
};

// Fails with MW_ERROR_START, and says what went wrong at the points that it tried.
Task<FirstPoint> find_first_point(const ParameterSpace& space, const Settings& settings,
                                  const StartingValues& known, Port& port, Random& random);

}  // namespace mixwell
