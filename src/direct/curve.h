// A user's function of one number, evaluated in batches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "mixwell.h"

namespace mixwell::direct {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
inline constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

struct Curve {
  static constexpr std::size_t kLargestBatch = 1 << 15;

  mw_curve_fn function;
  void* user;
  std::string_view name;  // for messages

  // `seed` names the callback's own random numbers.
  std::vector<double> operator()(std::span<const double> x, std::uint64_t seed = 0) const;
  double at(double x) const { return (*this)({&x, 1}).front(); }
};

struct Interval {
  double lower;
  double upper;

  double width() const { return upper - lower; }
  double middle() const { return lower + width() / 2; }
  bool surrounds(double x) const { return lower < x && x < upper; }
};

struct Point {
  double x;
  double value;
};

using Points = std::vector<Point>;

}  // namespace mixwell::direct
