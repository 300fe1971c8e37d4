// A model's derived quantities for draws that already exist.
#pragma once

#include <cstdint>

#include "draws/draws.h"
#include "evaluation/workspace.h"

namespace mixwell {

// The result has the draws' sampler columns, the model's parameters and its derived quantities,
// which are NaN where a parameter is not finite. It has no warm-up.
Draws derive(const Model& model, const Draws& draws, std::uint64_t seed, Workspace& workspace);

}  // namespace mixwell
