// How a set of values lies, found without sorting it, and the axes that suit it.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "report/axis.h"

namespace mixwell::report {

// All indices below `total`, or `most` of them in order: one from each of that many equal
// stretches.
std::vector<std::size_t> spaced_indices(std::size_t total, std::size_t most);

// Of the finite values. Without any, every figure is 0.
struct Spread {
  explicit Spread(std::span<const double> values);

  // Logarithmic if the values are positive and the upper tail is `skew` times as long as the lower.
  Scale scale(double skew) const;
  Scale linear() const { return whole ? Scale::kWhole : Scale::kReal; }

  // The ends of the bulk. Far outliers would squeeze it into one bin.
  double low(Scale on) const;
  double high(Scale on) const;
  Axis bulk(Scale on, double most_bins = 0) const { return {low(on), high(on), on, most_bins}; }

  std::size_t finite = 0;
  double min = 0;
  double max = 0;
  bool whole = true;
  double q5 = 0;  // these three from a sample
  double median = 0;
  double q95 = 0;
};

}  // namespace mixwell::report
