// neg_binomial_2 with log mean eta
#pragma once

#include "distributions/families/neg_binomial_2.h"

namespace mixwell::distributions {

struct NegBinomial2Log {
  static constexpr Signature kSignature = {"neg_binomial_2_log",
                                           {{"y", kCount}, {"eta", kReal}, {"phi", kPositive}}};
  using Terms = NegBinomial2::Terms;

  template <class T>
  static Density<T> core(T y, T eta, T phi) {
    HeldLog<T> log_mean(eta);
    Density<T> density = NegBinomial2::by_log_mean(y, simd::exp(log_mean.held), phi);
    density.value += log_mean.tail(y, -phi);
    density.partials[2] -= max(log_mean.excess, T(0));
    return density;
  }

  static Wide draw(Random& random, Wide eta, Wide phi) {
    return draw_poisson(random, std::exp(eta + std::log(draw_gamma(random, phi) / phi)));
  }
};

}  // namespace mixwell::distributions
