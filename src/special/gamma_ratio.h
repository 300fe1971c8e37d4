// Gamma(x + step) / Gamma(x), to full relative accuracy however short the step.
#pragma once

#include <cmath>

#include "special/functions.h"

namespace mixwell::special {

struct GammaRatio {
  Wide log;
  Wide by_x;  // digamma(x + step) - digamma(x)
};

// For x not close to the pole at 0.
inline GammaRatio smooth_gamma_ratio(Wide x, Wide step) {
  const Wide end = x + step;
  if (!(std::abs(step) < 0.01 * x)) {
    return {log_gamma(end) - log_gamma(x), digamma(end) - digamma(x)};
  }
  // Those differences would cancel, so integrate the derivatives by Gauss's rule of three points.
  const auto integral = [&](auto function) {
    const Wide middle = x + step / 2;
    const Wide reach = step * std::sqrt(0.15);
    return step *
           (8 * function(middle) + 5 * (function(middle - reach) + function(middle + reach))) / 18;
  };
  return {integral(digamma), integral(trigamma)};
}

// Inline, so that a caller that ignores one of the two results does not pay for it.
inline GammaRatio gamma_ratio(Wide x, Wide step) {
  const bool near_pole = x > 0 && x < 1 && x + step > 0 && std::isfinite(step);
  if (!near_pole) return smooth_gamma_ratio(x, step);
  const GammaRatio next = smooth_gamma_ratio(x + 1, step);
  const Wide growth = step > -x / 2 ? std::log1p(step / x) : std::log((x + step) / x);
  return {next.log - growth, next.by_x + step / (x * (x + step))};
}

}  // namespace mixwell::special
