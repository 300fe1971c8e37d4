// exp(-|z|) / (2 sigma), with z = (y - mu) / sigma
#pragma once

#include <numbers>

#include "distributions/formula.h"

namespace mixwell::distributions {

struct DoubleExponential {
  static constexpr Signature kSignature = {"double_exponential",
                                           {{"y", kReal}, {"mu", kReal}, {"sigma", kPositive}}};
  using Terms = TermList<MinusLog<2>>;

  template <class T>
  static Density<T> core(T y, T mu, T sigma) {
    T z = (y - mu) / sigma;
    T slope = select(y > mu, T(-1), select(y < mu, T(1), T(0)));
    return located_and_scaled(-std::numbers::ln2 - abs(z), slope, z, sigma);
  }

  static Wide draw(Random& random, Wide mu, Wide sigma) {
    const Wide distance = sigma * draw_exponential(random);
    return random.chance(0.5) ? mu + distance : mu - distance;
  }
};

}  // namespace mixwell::distributions
