// Gamma(x + step) / Gamma(x), without the cancellation that a large x brings.
#pragma once

#include <algorithm>
#include <cmath>

#include "simd/log_gamma.h"
#include "special/functions.h"

namespace mixwell::special {

struct GammaRatio {
  double log;
  double by_x;  // digamma(x + step) - digamma(x)
};

inline GammaRatio gamma_ratio(double x, double step) {
  const double end = x + step;
  if (std::min(x, end) < 16 || std::isinf(end)) {
    return {log_gamma(end) - log_gamma(x), digamma(end) - digamma(x)};
  }
  const simd::Wide start = x;
  const simd::Wide stop = start + step;
  const simd::Wide growth = std::log1p(step / start);
  const auto first = simd::gamma_remainder(start);
  const auto last = simd::gamma_remainder(stop);
  return {
      static_cast<double>(x * growth + step * (std::log(stop) - 1) + (last.value - first.value)),
      static_cast<double>(growth + step / (start * stop) +
                          (last.smooth_slope - first.smooth_slope))};
}

}  // namespace mixwell::special
