// exp(-z - exp(-z)) / beta, with z = (y - mu) / beta
#pragma once

#include "distributions/formula.h"

namespace mixwell::distributions {

struct Gumbel {
  static constexpr Signature kSignature = {"gumbel",
                                           {{"y", kReal}, {"mu", kReal}, {"beta", kPositive}}};
  using Terms = TermList<MinusLog<2>>;

  template <class T>
  static Density<T> core(T y, T mu, T beta) {
    T z = (y - mu) / beta;
    auto decay = simd::exponential(-z);
    return located_and_scaled(-z - decay.value, decay.minus_one, z, beta);
  }

  static Wide draw(Random& random, Wide mu, Wide beta) {
    return mu - beta * std::log(draw_exponential(random));
  }
};

}  // namespace mixwell::distributions
