#include "samplers/gradient/hmc.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "samplers/gradient/refinement.h"

namespace mixwell {

Task<Transition> hmc_transition(Hamiltonian& hamiltonian, Point& current, const Metric& metric,
                                Leap leap, std::uint32_t steps, Port& port, Random& random) {
  Transition result{.step_size = leap.size,
                    .depth = static_cast<std::uint32_t>(std::bit_width(steps))};
  const Hamiltonian::State origin = hamiltonian.launch(current, metric, random);
  Hamiltonian::State state = origin;
  for (; steps > 0 && state && !result.divergent; --steps) {
    const Hamiltonian::State from = std::exchange(state, hamiltonian.drift(*state, leap));
    const Outcome outcome = co_await port.evaluate(*state);
    hamiltonian.kick(*state, leap);
    ++result.leapfrogs;
    if (needs_refining(*from, *state, leap)) {
      state = co_await refine(hamiltonian, from, leap, port, result);
    }
    if (state) result.note_energy_error(state->energy - origin->energy, outcome);
  }
  const double chance = state ? std::exp(std::min(0.0, origin->energy - state->energy)) : 0;
  result.accept_stat = result.refined ? 0 : chance;
  result.accepted = random.chance(chance);
  result.energy = (result.accepted ? state : origin)->energy;
  if (result.accepted) std::swap<Point>(current, *state);
  co_return result;
}

}  // namespace mixwell
