// Parts of a set of draws. Each keeps the sampler's notes.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "draws/draws.h"

namespace mixwell {

// Draws first, first + step, ... before `end`. The kept warm-up goes with the first draw.
Draws slice(const Draws& draws, std::size_t first, std::size_t end, std::size_t step);

Draws select_chains(const Draws& draws, std::span<const std::size_t> chains);

// The sampler's own columns and those that `list` names, as match_names reads it.
Draws select_columns(const Draws& draws, std::string_view list);

// One chain's kept warm-up, as draws that warn of what they are.
Draws warmup_of(const Draws& draws, std::size_t chain);

}  // namespace mixwell
