// 1 / (pi sigma (1 + z^2)), with z = (y - mu) / sigma
#pragma once

#include <numbers>

#include "distributions/formula.h"

namespace mixwell::distributions {

struct Cauchy {
  static constexpr Signature kSignature = {"cauchy",
                                           {{"y", kReal}, {"mu", kReal}, {"sigma", kPositive}}};
  using Terms = TermList<MinusLog<2>>;
  using LogFactor = FixedLogFactor<-1>;

  template <class T, class Log = LogOnePlus>
  static Density<T> core(T y, T mu, T sigma, Log log1p = {}) {
    constexpr double kLogPi = 2 * kLogRootTwoPi - std::numbers::ln2;
    T z = (y - mu) / sigma;
    return located_and_scaled(-kLogPi - log1p(z * z).log, -2 * z / (1 + z * z), z, sigma);
  }

  static Wide draw(Random& random, Wide mu, Wide sigma) {
    return mu + sigma * std::tan(std::numbers::pi * (random.uniform() - 0.5));
  }
};

}  // namespace mixwell::distributions
