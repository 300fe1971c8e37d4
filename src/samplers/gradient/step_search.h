#pragma once

#include "samplers/gradient/hamiltonian.h"
#include "samplers/port.h"
#include "support/task.h"

namespace mixwell {

// A first step size for a new metric: grows or shrinks `step` until a single leapfrog step from
// `current` is about to become inaccurate.
Task<double> search_step(Hamiltonian& hamiltonian, const Point& current, const Metric& metric,
                         double step, Port& port, Random& random);

}  // namespace mixwell
