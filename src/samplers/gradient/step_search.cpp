#include "samplers/gradient/step_search.h"

namespace mixwell {

Task<double> search_step(Hamiltonian& hamiltonian, const Point& current, const Metric& metric,
                         double step, Port& port, Random& random) {
  constexpr int kMostTries = 60;
  constexpr double kTolerableError = 0.5;

  const Hamiltonian::State origin = hamiltonian.launch(current, metric, random);
  bool growing = false;
  for (int tries = 0; tries < kMostTries; ++tries) {
    const Leap leap(step, false);
    const Hamiltonian::State state = hamiltonian.drift(*origin, leap);
    co_await port.evaluate(*state);
    hamiltonian.kick(*state, leap);
    const bool accurate = state->energy - origin->energy < kTolerableError;
    if (tries == 0) growing = accurate;
    if (accurate != growing) co_return growing ? step / 2 : step;
    step *= growing ? 2 : tries < 4 ? 0.5 : 0.125;
  }
  co_return step;
}

}  // namespace mixwell
