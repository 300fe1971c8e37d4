// The warnings that only the sampler can give, because the draws do not show them.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "draws/draws.h"
#include "model/parameter_space.h"
#include "samplers/chains/chain.h"

namespace mixwell {

std::vector<Warning> sampler_notes(const ParameterSpace& space, const Settings& settings,
                                   std::span<const std::unique_ptr<Chain>> chains,
                                   const Draws& draws);

}  // namespace mixwell
