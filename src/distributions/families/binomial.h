// choose(N, y) theta^y (1 - theta)^(N - y)
#pragma once

#include "distributions/counts.h"

namespace mixwell::distributions {

struct Binomial {
  static constexpr Signature kSignature = {"binomial",
                                           {{"y", kCount}, {"N", kCount}, {"theta", kProbability}}};
  using Terms = TermList<ChoiceRemainder>;

  // The core's value for chances p and q. `surplus` is y - trials p.
  template <class T>
  static T fit(T y, T trials, T p, T q, T surplus) {
    T deviance =
        count_deviance(y, trials * p, surplus) + count_deviance(trials - y, trials * q, -surplus);
    return select(y > trials, T(-kInfinity), -deviance);
  }

  template <class T>
  static Density<T> core(T y, T trials, T theta) {
    T q = 1 - theta;
    T surplus = y * q - (trials - y) * theta;
    return {fit(y, trials, theta, q, surplus), {T(0), T(0), surplus / (theta * q)}};
  }

  static std::optional<Density<Wide>> at_edge(Wide y, Wide trials, Wide theta) {
    if (theta > 0 && theta < 1) return {};
    return Density<Wide>{y == trials * theta ? 0 : -kInfinity,
                         {0, 0, theta == 0 ? -trials : trials}};
  }

  static const char* objection(double y, double trials, double theta) {
    if (y > trials)
      return "it is more than the number of trials, N. Check that the two are not swapped";
    if ((theta == 0 && y > 0) || (theta == 1 && y < trials)) return kNoChance;
    return nullptr;
  }

  // All the trials as one observation, and the constant by which the separate ones differ from it.
  static Summary summarise(const Call& data) {
    const Wide successes = sum_of_deviations(data, 0);
    Wide trials = 0;
    for (std::size_t i = 0; i < data.n; ++i) trials += data.value(1, i);
    const Wide p = successes / max(trials, 1);
    const Wide q = (trials - successes) / max(trials, 1);
    Wide scatter = 0;
    for (std::size_t i = 0; i < data.n; ++i) {
      const Wide y = data.value(0, i);
      const Wide size = data.value(1, i);
      scatter += fit(y, size, p, q, y * q - (size - y) * p);
    }
    return {1, {static_cast<double>(successes), static_cast<double>(trials)}, {scatter}};
  }

  static Density<Wide> spread(const Summary& summary, Wide /*trials*/, Wide /*theta*/) {
    return {summary.sums[0], {}};
  }

  static Wide draw(Random& random, Wide trials, Wide theta) {
    return draw_binomial(random, trials, {theta, 1 - theta});
  }
};

}  // namespace mixwell::distributions
