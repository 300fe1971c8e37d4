#pragma once

#include <algorithm>
#include <cstdint>

#include "model/density.h"

namespace mixwell {

// The statistics of one iteration.
struct Transition {
  double accept_stat = 0;
  bool accepted = false;
  double step_size = 0;
  std::uint32_t depth = 0;
  std::uint32_t leapfrogs = 0;
  bool divergent = false;
  double energy = 0;
  double worst_energy_error = 0;
  bool unfinished = false;  // the iteration goes on in the next call

  void count_leapfrog(double energy_error, Outcome outcome) {
    constexpr double kDivergence = 1000;  // as in Stan
    ++leapfrogs;
    divergent = energy_error > kDivergence;
    // Where the model refuses a point, no shorter step would have helped.
    const bool refused = outcome == Outcome::kRejected || outcome == Outcome::kNan ||
                         outcome == Outcome::kNanGradient;
    if (!refused) worst_energy_error = std::max(worst_energy_error, energy_error);
  }
};

}  // namespace mixwell
