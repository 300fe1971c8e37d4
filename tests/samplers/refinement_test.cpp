#include "samplers/gradient/refinement.h"

#include <gtest/gtest.h>

#include <cmath>
#include <memory>

#include "api/model.h"

namespace mixwell {
namespace {

using State = Hamiltonian::State;

// A funnel, with a wall at x = 1.
mw_status funnel(void*, const double* x, size_t, double* lp, double* grad, mw_call*) {
  const double square = x[1] * x[1] * std::exp(-x[0]);
  *lp = -(square + x[0] + x[0] * x[0] / 9) / 2;
  grad[0] = (square - 1) / 2 - x[0] / 9;
  grad[1] = -x[1] * std::exp(-x[0]);
  return x[1] < 1 ? MW_OK : MW_REJECT;
}

Task<State> step(Hamiltonian& hamiltonian, const State& from, Leap leap, Port& port,
                 Transition& transition) {
  State to = hamiltonian.drift(*from, leap);
  co_await port.evaluate(*to);
  hamiltonian.kick(*to, leap);
  if (needs_refining(*from, *to, leap))
    to = co_await refine(hamiltonian, from, leap, port, transition);
  co_return to;
}

Task<> evaluate(Point& point, Port& port) { co_await port.evaluate(point); }

template <class T>
T finish(Task<T> task, Port& port) {
  for (task.start(); !task.done(); port.resume()) {
    if (port.open()) port.density().call();
  }
  return task.result();
}

// This is all that detailed balance asks of a step that keeps volume.
TEST(Refinement, EveryStepThatStandsLeadsBackToItsStart) {
  const std::unique_ptr<mw_model> model(
      mw_model_from_callback("real v; real x;", funnel, nullptr, MW_HAS_GRADIENT, nullptr));
  Density density(*model, false, 0);
  Port port(density);
  Hamiltonian hamiltonian(2);
  const Metric metric(Vector{3, 1});
  const Leap leap(0.7, true);
  Random random;
  int refined = 0;
  int irreversible = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    const double v = 3 * random.normal();
    Point point{{v, std::min(0.9, std::exp(v / 2) * random.normal())}, Vector(2)};
    finish(evaluate(point, port), port);
    const State origin = hamiltonian.launch(point, metric, random);
    Transition there;
    const State end = finish(step(hamiltonian, origin, leap, port, there), port);
    irreversible += !end && !there.divergent ? 1 : 0;
    if (!end) continue;
    refined += there.refined ? 1 : 0;
    EXPECT_LE(std::abs(end->energy - origin->energy), kEnergyTolerance);
    Transition back;
    const State start = finish(step(hamiltonian, end, leap.reversed(), port, back), port);
    ASSERT_TRUE(start) << trial;
    for (const std::size_t i : {0, 1}) {
      ASSERT_NEAR(start->position[i], origin->position[i], 1e-8) << trial;
      ASSERT_NEAR(start->momentum[i], origin->momentum[i], 1e-8) << trial;
    }
  }
  EXPECT_GT(refined, 500);
  EXPECT_GT(irreversible, 50);
}

}  // namespace
}  // namespace mixwell
