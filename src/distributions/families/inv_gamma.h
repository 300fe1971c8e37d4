// 1 / y is gamma.
#pragma once

#include "distributions/families/gamma.h"

namespace mixwell::distributions {

struct InvGamma {
  static constexpr Signature kSignature = {
      "inv_gamma", {{"y", kPositive}, {"alpha", kShape}, {"beta", kPositive}}};
  using Terms = Gamma::Terms;

  template <class T>
  static Density<T> core(T y, T alpha, T beta) {
    T scaled = beta / y;
    auto ratio = log_ratio(alpha, scaled, alpha - scaled);
    return {-ratio.deviance,
            {(scaled - alpha - 1) / y, 1 / alpha - ratio.log, (alpha - scaled) / beta}};
  }

  static Summary summarise(const Call& data) {
    auto centre = static_cast<double>(data.n / sum_over(data, [](Wide y) { return 1 / y; }));
    const Wide deviations = sum_over(data, [&](Wide y) { return (centre - y) / (centre * y); });
    return summary_at(centre, data, {-sum_of_log_ratios(data, centre), deviations});
  }

  static Density<Wide> spread(const Summary& summary, Wide alpha, Wide beta) {
    return Gamma::spread(summary, alpha, beta);
  }

  static Wide draw(Random& random, Wide alpha, Wide beta) {
    return beta / draw_gamma(random, alpha);
  }
};

}  // namespace mixwell::distributions
