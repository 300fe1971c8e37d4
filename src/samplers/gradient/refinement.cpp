#include "samplers/gradient/refinement.h"

#include <algorithm>
#include <cstdint>

namespace mixwell {
namespace {

using State = Hamiltonian::State;

constexpr std::uint32_t kMostPieces = 64;

struct Attempt {
  State end;  // null unless it was accurate
  std::uint32_t pieces = 0;
  bool met_wall = false;
};

// Tries from `fewest` to `most` pieces, doubling. It gives up where a divided step meets a point
// that the model refuses: that is a wall, which no shorter step would avoid.
Task<Attempt> first_accurate(Hamiltonian& hamiltonian, const State& from, const Leap& whole,
                             std::uint32_t fewest, std::uint32_t most, Port& port,
                             Transition& transition) {
  for (std::uint32_t pieces = fewest; pieces <= most; pieces *= 2) {
    const Leap leap(whole.size / pieces, whole.circular);
    State state = from;
    double lowest = from->energy;
    double highest = lowest;
    for (std::uint32_t k = 0; k < pieces && highest - lowest <= kEnergyTolerance; ++k) {
      state = hamiltonian.drift(*state, leap);
      const Outcome outcome = co_await port.evaluate(*state);
      hamiltonian.kick(*state, leap);
      ++transition.leapfrogs;
      if (pieces > 2 && is_refusal(outcome)) co_return Attempt{.end = nullptr, .met_wall = true};
      lowest = std::min(lowest, state->energy);
      highest = std::max(highest, state->energy);
    }
    if (highest - lowest <= kEnergyTolerance) co_return Attempt{state, pieces};
  }
  co_return Attempt();
}

}  // namespace

Task<State> refine(Hamiltonian& hamiltonian, const State& from, const Leap& leap, Port& port,
                   Transition& transition) {
  transition.refined = true;
  const Attempt there =
      co_await first_accurate(hamiltonian, from, leap, 2, kMostPieces, port, transition);
  if (!there.end) {
    transition.divergent = true;
    co_return nullptr;
  }
  const Leap reversed = leap.reversed();
  const Attempt back = co_await first_accurate(hamiltonian, there.end, reversed, 1,
                                               there.pieces / 2, port, transition);
  co_return back.end || back.met_wall ? nullptr : there.end;
}

}  // namespace mixwell
