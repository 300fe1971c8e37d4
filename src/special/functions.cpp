#include "special/functions.h"

#include <algorithm>
#include <boost/math/special_functions/bessel.hpp>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/special_functions/lambert_w.hpp>
#include <boost/math/special_functions/owens_t.hpp>
#include <boost/math/special_functions/polygamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>
#include <cmath>
#include <limits>

namespace mixwell::special {
namespace {

namespace math = boost::math;
namespace policies = boost::math::policies;
using policies::ignore_error;
using simd::kInfinity;
using simd::kNaN;

constexpr policies::policy<policies::domain_error<ignore_error>, policies::pole_error<ignore_error>,
                           policies::overflow_error<ignore_error>,
                           policies::evaluation_error<ignore_error>,
                           policies::rounding_error<ignore_error>, policies::promote_double<false>>
    kQuiet;

constexpr double kLargest = std::numeric_limits<double>::max();
constexpr double kLambertBranch = -0.36787944117144233;  // -1 / e

bool is_pole(double x) { return x <= 0 && x == std::floor(x); }

// Where the modified Bessel functions have left the range of doubles.
bool is_far_out(double order, double x) { return x > 900 && x > 2 * std::abs(order); }

}  // namespace

Wide log_gamma(Wide x) {
  // Here a double would overflow, and the other terms are lost in rounding.
  if (x > 1e300) return x * (std::log(x) - 1);
  const auto narrow = static_cast<double>(x);
  if (is_pole(narrow)) return kInfinity;
  return std::isnan(x) ? x : math::lgamma(narrow, kQuiet);
}

double digamma(double x) { return is_pole(x) ? kNaN : math::digamma(x, kQuiet); }
double trigamma(double x) { return is_pole(x) ? kInfinity : math::trigamma(x, kQuiet); }

double tetragamma(double x) {
  if (is_pole(x) || std::isnan(x)) return kNaN;
  // Boost's own steps overflow at both ends.
  if (std::abs(x) < 1e-10) return -2 / x / x / x;
  return x > 1e20 ? -1 / x / x : math::polygamma(2, x, kQuiet);
}

double inverse_erfc(double x) { return x >= 0 && x <= 2 ? math::erfc_inv(x, kQuiet) : kNaN; }

double owens_t(double h, double a) {
  if (std::isnan(h) || std::isnan(a)) return kNaN;
  return math::owens_t(h, std::clamp(a, -kLargest, kLargest), kQuiet);
}

double lambert_w0(double x) { return x >= kLambertBranch ? math::lambert_w0(x, kQuiet) : kNaN; }

double lambert_wm1(double x) {
  // In doubles, Boost refuses subnormal arguments.
  return x >= kLambertBranch && x <= 0 ? math::lambert_wm1(Wide(x), kQuiet) : kNaN;
}

// Boost's versions of these two throw on overflow under any policy, and take seconds for large x.
double bessel_j(int order, double x) { return ::jn(order, x); }
double bessel_y(int order, double x) { return ::yn(order, x); }

double bessel_i(int order, double x) {
  if (std::isnan(x)) return x;
  const double size = std::abs(x);
  const double value =
      is_far_out(order, size) ? kInfinity : math::cyl_bessel_i(std::abs(order), size, kQuiet);
  return x < 0 && order % 2 != 0 ? -value : value;
}

double bessel_k(int order, double x) {
  if (!(x >= 0)) return kNaN;
  if (x == 0) return kInfinity;
  return is_far_out(order, x) ? 0 : math::cyl_bessel_k(order, x, kQuiet);
}

}  // namespace mixwell::special
