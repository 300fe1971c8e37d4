// exp(-z^2 / 2) / (sigma sqrt(2 pi)), with z = (y - mu) / sigma
#pragma once

#include "distributions/formula.h"

namespace mixwell::distributions {

struct Normal {
  static constexpr Signature kSignature = {"normal",
                                           {{"y", kReal}, {"mu", kReal}, {"sigma", kPositive}}};
  using Terms = TermList<MinusLog<2>>;

  template <class T>
  static Density<T> core(T y, T mu, T sigma) {
    T z = (y - mu) / sigma;
    return located_and_scaled(simd::multiply_add(-0.5 * z, z, T(-kLogRootTwoPi)), -z, z, sigma);
  }

  static Summary summarise(const Call& data) {
    const double centre = mean_of(data);
    const Wide squares = sum_over(data, [&](Wide y) { return (y - centre) * (y - centre); });
    return summary_at(centre, data, {centre, sum_of_deviations(data, centre), squares});
  }

  static Density<Wide> spread(const Summary& summary, Wide mu, Wide sigma) {
    auto [centre, deviations, squares] = summary.sums;
    const Wide inverse = 1 / sigma;
    const Wide value = -(squares / 2 + deviations * (centre - mu)) * inverse * inverse;
    return {value, {0, deviations * inverse * inverse, -2 * value * inverse}};
  }

  static Wide draw(Random& random, Wide mu, Wide sigma) { return mu + sigma * random.normal(); }
};

}  // namespace mixwell::distributions
