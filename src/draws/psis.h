// Pareto-smoothed importance sampling, after Vehtari, Simpson, Gelman, Yao and Gabry (2024).
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace mixwell {

struct Smoothed {
  std::vector<double> log_weights;  // normalised
  double pareto_k;                  // never NaN
};

// Fewer draws leave too short a tail to fit.
inline constexpr std::size_t kFewestDrawsToSmooth = 21;

// `r_eff` is the draws' effective share of their number. A ratio of -inf or NaN gets no weight,
// unless all are such: then the weights are equal and k is +inf.
// Where there is no tail to fit, the weights are left raw. Then k is 0 if the largest ratios are
// equal and no draw dominates, as for constant ratios, and otherwise +inf.
Smoothed smooth_log_ratios(std::span<const double> log_ratios, double r_eff = 1);

// A k above this cannot be trusted: 0.7, or less for fewer than 2155 draws.
double pareto_k_limit(std::size_t draws);

}  // namespace mixwell
