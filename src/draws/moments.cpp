#include "draws/moments.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

namespace mixwell {
namespace {

auto as_array(std::span<const double> values) {
  return Eigen::Map<const Eigen::ArrayXd>(values.data(), std::ssize(values));
}

}  // namespace

// Zero times a value is NaN unless the value is finite; a sum is quicker than a search.
bool all_finite(std::span<const double> values) { return (as_array(values) * 0.0).sum() == 0; }

bool all_equal(std::span<const double> values) {
  return std::ranges::adjacent_find(values, std::not_equal_to()) == values.end();
}

double sum_of_products(std::span<const double> a, std::span<const double> b) {
  return (as_array(a) * as_array(b)).sum();
}

double centre(std::span<double> values) {
  // Measuring from the first value takes out a large offset before anything is summed.
  const double origin = values.front();
  const double shift = (as_array(values) - origin).mean();
  for (double& value : values) value = (value - origin) - shift;
  return origin + shift;
}

Deviations::Deviations(std::span<const double> draws) : values(draws.size(), kUndefined) {
  if (draws.empty()) return;
  if (!all_finite(draws)) {
    mean = as_array(draws).unaryExpr([](double x) { return std::isfinite(x) ? 0 : x; }).sum();
    return;
  }
  constexpr int kWidestExponent = 1022;  // the unit and its inverse both stay normal
  const int exponent = std::ilogb(as_array(draws).abs().maxCoeff());
  unit = std::ldexp(1.0, std::clamp(exponent, -kWidestExponent, kWidestExponent));
  std::ranges::transform(draws, values.begin(), [scale = 1 / unit](double x) { return x * scale; });
  mean = unit * centre(values);
}

}  // namespace mixwell
