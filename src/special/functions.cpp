#include "special/functions.h"

#include <boost/math/special_functions/bessel.hpp>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/special_functions/lambert_w.hpp>
#include <boost/math/special_functions/owens_t.hpp>
#include <boost/math/special_functions/polygamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>
#include <cmath>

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

bool is_pole(double x) { return x <= 0 && x == std::floor(x); }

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
double tetragamma(double x) { return is_pole(x) ? kNaN : math::polygamma(2, x, kQuiet); }

double inverse_erfc(double x) { return x >= 0 && x <= 2 ? math::erfc_inv(x, kQuiet) : kNaN; }
double owens_t(double h, double a) { return math::owens_t(h, a, kQuiet); }
double lambert_w0(double x) { return math::lambert_w0(x, kQuiet); }
double lambert_wm1(double x) { return math::lambert_wm1(x, kQuiet); }

double bessel_j(double order, double x) { return math::cyl_bessel_j(order, x, kQuiet); }
double bessel_y(double order, double x) { return math::cyl_neumann(order, x, kQuiet); }
double bessel_i(double order, double x) { return math::cyl_bessel_i(order, x, kQuiet); }
double bessel_k(double order, double x) { return math::cyl_bessel_k(order, x, kQuiet); }

}  // namespace mixwell::special
