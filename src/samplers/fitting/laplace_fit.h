// The normal distribution that matches the log density's curvature at a mode.
#pragma once

#include <cstddef>
#include <cstdint>

#include "samplers/fitting/mode_search.h"
#include "samplers/fitting/normal.h"

namespace mixwell {

// The fit decomposes a dense matrix, which cannot be interrupted.
inline constexpr std::size_t kLargestLaplace = 1000;

struct LaplaceFit {
  enum class Flaw : std::uint8_t { kNone, kFlat, kCurvesUp, kNextToZero };

  Flaw flaw = Flaw::kNone;
  Vector direction;  // of a flat or upward curve, in units of the summit's scales
  Normal normal;
  double log_evidence = 0;
};

Task<LaplaceFit> fit_laplace(Surface& surface, const Summit& summit);

}  // namespace mixwell
