// What the check of the draws shares with the sampler's look beyond a bound.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "draws/checks.h"

namespace mixwell {

// Quantiles of the draws' distance from a bound, as shares of the range.
struct Pile {
  double tenth;
  double median;
};

// Nothing unless most of the values lie near the bound.
std::optional<Pile> pile_at(double bound, std::span<const double> values,
                            const ColumnTraits& range);

// The severity of the worst pile is its median, negated.
Warning bound_warning(const Columns& columns, const Offenders& piles, double worst_bound);

}  // namespace mixwell
