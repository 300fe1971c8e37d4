// The figures by which a run is judged to have converged.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "draws/draws.h"
#include "draws/statistics.h"

namespace mixwell {

inline constexpr double kHighestRhat = 1.01;

inline std::size_t lowest_ess(std::size_t chains) { return 100 * std::max<std::size_t>(chains, 4); }

// lp__ and the variables, without structural constants.
std::vector<std::size_t> columns_to_check(const Columns& columns);

// NaN where a figure says nothing about the run.
struct Convergence {
  double ess() const { return std::fmin(bulk, tail); }

  double rhat = kUndefined;
  double bulk = kUndefined;
  double tail = kUndefined;
};

Convergence convergence_of(const Draws& draws, std::size_t column, Statistics& statistics);

}  // namespace mixwell
