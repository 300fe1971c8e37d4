// Takes a step again in smaller pieces where it was inaccurate, as in the neck of a funnel (after
// Bou-Rabee, Carpenter, Kleppe and Liu's within-orbit adaptive leapfrog).
#pragma once

#include <cmath>

#include "samplers/gradient/hamiltonian.h"
#include "samplers/port.h"
#include "samplers/transition.h"
#include "support/task.h"

namespace mixwell {

// The most that the energy may vary over a step that stands.
inline constexpr double kEnergyTolerance = 3;

// Only circular steps are refined: the others are as the textbook has them.
inline bool needs_refining(const PhasePoint& from, const PhasePoint& to, const Leap& leap) {
  return leap.circular && !(std::abs(to.energy - from.energy) <= kEnergyTolerance);
}

// Where the fewest of 2, 4, 8... pieces that are
// accurate lead. Null if none are, which is a divergence, or if the way back would take fewer, so
// that the step cannot be reversed. Either ends the trajectory.
Task<Hamiltonian::State> refine(Hamiltonian& hamiltonian, const Hamiltonian::State& from,
                                const Leap& leap, Port& port, Transition& transition);

}  // namespace mixwell
