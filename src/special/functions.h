// Special functions from Boost.Math and libm, made never to throw: they are NaN outside their
// domains.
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

[[gnu::const]] double bessel_j(int order, double x);
[[gnu::const]] double bessel_y(int order, double x);
[[gnu::const]] double bessel_i(int order, double x);
[[gnu::const]] double bessel_k(int order, double x);

}  // namespace mixwell::special
