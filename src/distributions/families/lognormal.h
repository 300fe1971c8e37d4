// log y is normal.
#pragma once

#include "distributions/families/normal.h"

namespace mixwell::distributions {

struct Lognormal {
  // A small sigma magnifies the rounding of log y.
  static constexpr Signature kSignature = {
      "lognormal",
      {{"y", kPositive}, {"mu", kReal}, {"sigma", kPositive.ordinary_in({1e-4, kHuge})}}};
  static constexpr bool kUsesLogVariate = true;
  using Terms = TermList<MinusLog<0>, MinusLog<2>>;

  template <class T>
  static Density<T> core(T y, T mu, T sigma, T log_y) {
    Density<T> density = Normal::core(log_y, mu, sigma);
    density.partials[0] = (density.partials[0] - 1) / y;
    return density;
  }

  static Summary summarise(const Call& data) {
    auto centre = static_cast<double>(std::exp(sum_of_log_ratios(data, 1) / data.n));
    const Wide squares = sum_over(data, [&](Wide y) {
      const Wide deviation = log_ratio(y, centre, y - centre).log;
      return deviation * deviation;
    });
    return summary_at(centre, data, {simd::log(centre), sum_of_log_ratios(data, centre), squares});
  }

  static Density<Wide> spread(const Summary& summary, Wide mu, Wide sigma) {
    return Normal::spread(summary, mu, sigma);
  }

  static Wide draw(Random& random, Wide mu, Wide sigma) {
    return std::exp(Normal::draw(random, mu, sigma));
  }
};

}  // namespace mixwell::distributions
