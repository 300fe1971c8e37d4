// (alpha / y) t exp(-t), with t = (y / sigma)^alpha
#pragma once

#include "distributions/formula.h"

namespace mixwell::distributions {

struct Weibull {
  static constexpr Signature kSignature = {
      "weibull", {{"y", kNonNegative}, {"alpha", kPositive}, {"sigma", kPositive}}};
  using Terms = TermList<MinusLog<0>, PlusLog<1>>;

  template <class T>
  static Density<T> core(T y, T alpha, T sigma) {
    T log_scaled = log_ratio(y, sigma, y - sigma).log;
    auto t = simd::exponential(alpha * log_scaled);
    T by_log_y = select(t.value < T(0.5), (alpha - 1) - alpha * t.value, -alpha * t.minus_one - 1);
    return {alpha * log_scaled - t.value,
            {by_log_y / y, 1 / alpha - log_scaled * t.minus_one, t.minus_one * (alpha / sigma)}};
  }

  static std::optional<Density<Wide>> at_edge(Wide y, Wide alpha, Wide sigma) {
    if (y > 0) return {};
    return limit_at_zero(alpha - 1, {-std::log(sigma), {-1 / sigma, -kInfinity, -1 / sigma}});
  }

  static const char* objection(double y, double alpha, double /*sigma*/) {
    return y == 0 && alpha != 1 ? kZeroNeedsUnitShape : nullptr;
  }

  static Wide draw(Random& random, Wide alpha, Wide sigma) {
    return sigma * std::pow(draw_exponential(random), 1 / alpha);
  }
};

}  // namespace mixwell::distributions
