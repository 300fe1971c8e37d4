// What a user must be told about a set of draws: one warning for each kind of trouble.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "draws/draws.h"
#include "draws/warning.h"

namespace mixwell {

inline constexpr double kLowestAcceptance = 0.01;

// The sampler's notes and the findings of the checks below, in the order of their codes.
std::vector<Warning> find_warnings(const Draws& draws);

// Divergences, tree depth, E-BFMI and acceptance, from the sampler's own columns.
void check_sampler(const Draws& draws, std::vector<Warning>& warnings);

// Stuck chains, draws that are not finite, R-hat and ESS.
void check_convergence(const Draws& draws, std::vector<Warning>& warnings);

// Whether some column stands still where it should not. No such run has converged.
std::optional<Warning> stuck_warning(const Draws& draws);

// For an integer that has one value in all the draws, and may not be certain. As a sampler's note
// it holds only so long as that column rests.
Warning resting_integer_warning(const Draws& draws, std::size_t column);

// Draws that pile up against one of two bounds.
void check_bounds(const Draws& draws, std::vector<Warning>& warnings);

// The chains or columns that fail one check: how many, and which fails it worst.
struct Offenders {
  // Among equals the first stays the worst.
  void add(std::size_t index, double how_bad);
  // " (and 2 other chains)", or "" if the worst is alone.
  std::string others(std::string_view noun) const;

  std::size_t count = 0;
  std::size_t worst = 0;
  double severity = 0;  // of the worst
};

// "chain 4 (and 1 other chain)"
std::string name_chains(const Offenders& chains, const Draws& draws);

// "7 of 4000 draws (0.175%)"
std::string share_of_draws(std::size_t part, const Draws& draws);

}  // namespace mixwell
