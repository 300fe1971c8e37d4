// Finds where a density has its mass.
#pragma once

#include <optional>

#include "direct/table.h"

namespace mixwell::direct {

// `density` gives logarithms. Nothing if none of them was finite.
std::optional<Survey> survey_density(Source& density, Interval support);

}  // namespace mixwell::direct
