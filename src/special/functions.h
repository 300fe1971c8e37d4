// Special functions from Boost.Math, which never throw: they are NaN outside their domains.
//
// They are marked const so that the compiler drops a call whose result is not used.
#pragma once

#include "simd/wide.h"

namespace mixwell::special {

using simd::Wide;

[[gnu::const]] Wide log_gamma(Wide x);
[[gnu::const]] double digamma(double x);
[[gnu::const]] double trigamma(double x);
[[gnu::const]] double tetragamma(double x);

[[gnu::const]] double inverse_erfc(double x);
[[gnu::const]] double owens_t(double h, double a);
[[gnu::const]] double lambert_w0(double x);
[[gnu::const]] double lambert_wm1(double x);

[[gnu::const]] double bessel_j(double order, double x);
[[gnu::const]] double bessel_y(double order, double x);
[[gnu::const]] double bessel_i(double order, double x);
[[gnu::const]] double bessel_k(double order, double x);

}  // namespace mixwell::special
