#pragma once

#include <cstdint>

namespace mixwell {

enum class Algorithm : std::uint8_t {
  kNuts,
  kHmc,
  kAdaptiveMetropolis,
  kRandomWalk,
  kUserProposal,
  kSlice,
  kDiscrete,  // only for a block
  kGibbs,     // only for a block
  kSweep,
  kNoParameters
};

constexpr bool needs_gradient(Algorithm algorithm) {
  return algorithm == Algorithm::kNuts || algorithm == Algorithm::kHmc;
}

constexpr bool is_metropolis(Algorithm algorithm) {
  return algorithm == Algorithm::kAdaptiveMetropolis || algorithm == Algorithm::kRandomWalk ||
         algorithm == Algorithm::kUserProposal;
}

constexpr const char* name_of(Algorithm algorithm) {
  switch (algorithm) {
    case Algorithm::kNuts: return "nuts";
    case Algorithm::kHmc: return "hmc";
    case Algorithm::kSlice: return "slice";
    case Algorithm::kDiscrete: return "discrete";
    case Algorithm::kGibbs: return "gibbs";
    case Algorithm::kSweep: return "blocks";
    case Algorithm::kNoParameters: return "none";
    default: return "metropolis";
  }
}

}  // namespace mixwell
