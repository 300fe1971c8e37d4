// Several sets of draws made into one.
#pragma once

#include <span>

#include "draws/draws.h"

namespace mixwell {

// Portions of the same chains, end to end.
Draws join_portions(std::span<const Draws* const> parts);

// Chains of one length, side by side. A chain whose number is taken gets the lowest free one.
Draws join_chains(std::span<const Draws* const> parts);

}  // namespace mixwell
