#pragma once

#include <algorithm>
#include <cstdint>

#include "model/density.h"

namespace mixwell {

// Whether the model itself turned the point down. No shorter step would have helped there.
inline bool is_refusal(Outcome outcome) {
  return outcome == Outcome::kRejected || outcome == Outcome::kNan ||
         outcome == Outcome::kNanGradient;
}

// The statistics of one iteration.
struct Transition {
  double accept_stat = 0;
  bool accepted = false;
  double step_size = 0;
  std::uint32_t depth = 0;
  std::uint32_t leapfrogs = 0;
  bool divergent = false;
  bool refined = false;  // some step was taken again in pieces
  double energy = 0;
  double worst_energy_error = 0;
  bool unfinished = false;  // the iteration goes on in the next call

  void note_energy_error(double error, Outcome outcome) {
    constexpr double kDivergence = 1000;  // as in Stan
    divergent = error > kDivergence;
    if (!is_refusal(outcome)) worst_energy_error = std::max(worst_energy_error, error);
  }
};

// The statistics of an iteration that is made of several transitions.
struct Totals {
  void add(const Transition& turn) {
    acceptance += turn.accept_stat;
    turns += 1;
    if (leapfrogs == 0) step_size = turn.step_size;
    depth = std::max(depth, turn.depth);
    leapfrogs += turn.leapfrogs;
    divergent = divergent || turn.divergent;
    energy = turn.energy;
  }
  Transition transition() const {
    return {.accept_stat = turns > 0 ? acceptance / turns : 1,
            .step_size = step_size,
            .depth = depth,
            .leapfrogs = leapfrogs,
            .divergent = divergent,
            .energy = energy};
  }
  template <class Archive>
  void serialize(Archive& archive) {
    archive(acceptance, turns, step_size, depth, leapfrogs, divergent, energy);
  }

  double acceptance = 0;
  double turns = 0;
  double step_size = 0;
  std::uint32_t depth = 0;
  std::uint32_t leapfrogs = 0;
  bool divergent = false;
  double energy = 0;
};

}  // namespace mixwell
