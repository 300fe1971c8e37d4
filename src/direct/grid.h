// Where to look at a curve whose location and scale are unknown.
#pragma once

#include <cstddef>
#include <vector>

#include "direct/curve.h"

namespace mixwell::direct {

// No grid reaches this far, nor this near to 0.
inline constexpr double kFarthest = 1e300;
inline constexpr double kNearest = 1e-301;
// Beyond this a formula's values may come from overflow inside it.
inline constexpr double kFar = 1e30;

// Ascending points strictly inside the interval: round numbers of every size, steps of every size
// from each finite bound, and even steps between two. Each level of `detail` has ten times as many.
std::vector<double> survey_grid(Interval interval, int detail = 0);

// The same at distances from `centre` of `nearest` or more, up to its own size.
std::vector<double> grid_around(double centre, double nearest, Interval interval);

// From `first` towards `end`, which is left out.
std::vector<double> even_grid(double first, double end, std::size_t count);

}  // namespace mixwell::direct
