// Hamiltonian Monte Carlo with a fixed number of leapfrog steps.
#pragma once

#include <cstdint>

#include "samplers/gradient/hamiltonian.h"
#include "samplers/port.h"
#include "samplers/transition.h"
#include "support/task.h"

namespace mixwell {

Task<Transition> hmc_transition(Hamiltonian& hamiltonian, Point& current, const Metric& metric,
                                Leap leap, std::uint32_t steps, Port& port, Random& random);

}  // namespace mixwell
