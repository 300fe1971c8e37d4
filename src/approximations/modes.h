// The search for the highest mode from several starts, and what is wrong with where it ends.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "approximations/run.h"
#include "samplers/fitting/mode_search.h"

namespace mixwell {

// The highest summit that is level, or else the highest of all. Warns of any rivals.
Summit find_mode(Run& run);

// Fails with MW_ERROR_IMPROPER if the search ran away.
void require_finite_summit(const ParameterSpace& space, const Summit& summit);

// Why a search ended short of a mode, and the cure. The variable is the one with the most to gain.
Warning unfinished_search(const Run& run, const Summit& summit);

// A way out from a level summit along which the density does not fall.
struct OpenSide {
  std::size_t coordinate = 0;
  bool upwards = false;
  bool both_ways = false;

  // "the density does not fall off as x goes to -inf"
  std::string describe(const ParameterSpace& space) const;
};
std::optional<OpenSide> find_open_side(Run& run, const Summit& summit);

// Fails with MW_ERROR_IMPROPER if the summit is level and has an open side, or ran away.
void require_proper(Run& run, const Summit& summit);

}  // namespace mixwell
