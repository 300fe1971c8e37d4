#include "samplers/gradient/hamiltonian.h"

#include <cmath>
#include <limits>

namespace mixwell {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

}  // namespace

Hamiltonian::Hamiltonian(std::size_t dimension)
    : states_({{Vector(dimension), Vector(dimension)}, Vector(dimension), Vector(dimension)}) {}

Hamiltonian::State Hamiltonian::launch(const Point& point, const Metric& metric, Random& random) {
  metric_ = &metric;
  State state = states_.take();
  static_cast<Point&>(*state) = point;
  metric.whiten_gradient(state->force, state->gradient);
  random.fill_normal(state->momentum);
  update_energy(*state);
  return state;
}

Hamiltonian::State Hamiltonian::drift(const PhasePoint& from, const Leap& leap) {
  State state = states_.take();
  linear_.add_scaled(state->momentum.data(), from.momentum.data(), leap.kick, from.force.data(),
                     from.force.size());
  metric_->move(state->position, from.position, leap.drift, state->momentum);
  return state;
}

void Hamiltonian::kick(PhasePoint& state, const Leap& leap) const {
  if (state.lp == -kInfinity) {
    state.energy = kInfinity;
    return;
  }
  metric_->whiten_gradient(state.force, state.gradient);
  linear_.add_scaled(state.momentum.data(), state.momentum.data(), leap.kick, state.force.data(),
                     state.force.size());
  update_energy(state);
}

void Hamiltonian::update_energy(PhasePoint& state) const {
  const double* momentum = state.momentum.data();
  state.energy = linear_.dot(momentum, momentum, state.momentum.size()) / 2 - state.lp;
  if (std::isnan(state.energy)) state.energy = kInfinity;
}

}  // namespace mixwell
