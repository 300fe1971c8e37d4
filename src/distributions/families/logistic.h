// exp(-z) / (sigma (1 + exp(-z))^2), with z = (y - mu) / sigma
#pragma once

#include "distributions/formula.h"

namespace mixwell::distributions {

struct Logistic {
  static constexpr Signature kSignature = {"logistic",
                                           {{"y", kReal}, {"mu", kReal}, {"sigma", kPositive}}};
  using Terms = TermList<MinusLog<2>>;
  using LogFactor = FixedLogFactor<-2>;

  template <class T, class Log = LogOnePlus>
  static Density<T> core(T y, T mu, T sigma, Log log1p = {}) {
    T z = (y - mu) / sigma;
    auto decay = simd::exponential(-abs(z));
    T slope_above = decay.minus_one / (1 + decay.value);
    return located_and_scaled(-abs(z) - 2 * log1p(decay.value).log,
                              select(z < T(0), -slope_above, slope_above), z, sigma);
  }

  static Wide draw(Random& random, Wide mu, Wide sigma) {
    const double u = random.uniform();
    return mu + sigma * std::log(u / (1 - u));
  }
};

}  // namespace mixwell::distributions
