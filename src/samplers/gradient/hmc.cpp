#include "samplers/gradient/hmc.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace mixwell {

Task<Transition> hmc_transition(Hamiltonian& hamiltonian, Point& current, const Metric& metric,
                                double step, std::uint32_t steps, Port& port, Random& random) {
  Transition result{.step_size = step};
  const Hamiltonian::State origin = hamiltonian.launch(current, metric, random);
  Hamiltonian::State state = origin;
  while (result.leapfrogs < steps && !result.divergent) {
    state = hamiltonian.drift(*state, step);
    const Outcome outcome = co_await port.evaluate(*state);
    hamiltonian.kick(*state, step);
    result.count_leapfrog(state->energy - origin->energy, outcome);
  }
  result.accept_stat = std::exp(std::min(0.0, origin->energy - state->energy));
  result.accepted = random.chance(result.accept_stat);
  result.energy = (result.accepted ? state : origin)->energy;
  if (result.accepted) std::swap<Point>(current, *state);
  co_return result;
}

}  // namespace mixwell
