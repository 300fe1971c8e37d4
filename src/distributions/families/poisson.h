// lambda^y exp(-lambda) / y!
#pragma once

#include "distributions/counts.h"

namespace mixwell::distributions {

struct Poisson {
  static constexpr Signature kSignature = {"poisson", {{"y", kCount}, {"lambda", kNonNegative}}};
  using Terms = TermList<MinusFactorialRemainder>;

  template <class T>
  static Density<T> core(T y, T lambda) {
    return {-count_deviance(y, lambda, y - lambda),
            {T(0), select(y == T(0), T(-1), (y - lambda) / lambda)}};
  }

  static const char* objection(double y, double lambda) {
    return lambda == 0 && y > 0 ? kNoChance : nullptr;
  }

  // The second sum is what rounding the mean left over.
  static Summary summarise(const Call& data) {
    const double centre = mean_of(data);
    const Wide scatter = sum_over(data, [&](Wide y) { return core<Wide>(y, centre).value; });
    return summary_at(centre, data, {scatter, sum_of_deviations(data, centre)});
  }

  static Density<Wide> spread(const Summary& summary, Wide lambda) {
    return {summary.sums[0], {0, lambda == 0 ? 0 : summary.sums[1] / lambda}};
  }

  static Wide draw(Random& random, Wide lambda) { return draw_poisson(random, lambda); }
};

}  // namespace mixwell::distributions
