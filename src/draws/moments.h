// Means and deviations that hold at any scale and offset.
#pragma once

#include <limits>
#include <span>
#include <vector>

namespace mixwell {

// The value of a statistic that has none.
inline constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();

bool all_finite(std::span<const double> values);
// NaN equals nothing, so it counts as a change.
bool all_equal(std::span<const double> values);

double sum_of_products(std::span<const double> a, std::span<const double> b);
inline double sum_of_squares(std::span<const double> a) { return sum_of_products(a, a); }

// Subtracts the mean and returns it. Equal values become exactly 0.
double centre(std::span<double> values);

// Each value is mean + unit * deviation. The unit is a power of two near the largest value, so that
// squares and fourth powers of the deviations neither overflow nor vanish.
struct Deviations {
  // If a value is not finite, the deviations are NaN.
  explicit Deviations(std::span<const double> draws);

  double mean = kUndefined;
  double unit = 1;
  std::vector<double> values;
};

}  // namespace mixwell
