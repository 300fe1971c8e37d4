// neg_binomial with mean mu and variance mu + mu^2 / phi
#pragma once

#include "distributions/families/neg_binomial.h"

namespace mixwell::distributions {

struct NegBinomial2 {
  static constexpr Signature kSignature = {"neg_binomial_2",
                                           {{"y", kCount}, {"mu", kPositive}, {"phi", kPositive}}};
  using Terms = NegBinomial::TermsWithShape<2>;

  // The core, with its partial for log mu in the place of that for mu.
  template <class T>
  static Density<T> by_log_mean(T y, T mu, T phi) {
    T inverse = 1 / (mu + phi);
    T p = mu * inverse;
    T q = phi * inverse;
    T surplus = (y - mu) * q;
    NegBinomial::Fit<T> fit(y, phi, p, q, surplus);
    T by_phi = fit.poles - fit.of_shape.deviance * (1 / phi);
    // For a count of 1, both parts can be close to 1 / phi.
    if (auto tiny = phi < T(1e-4); any(tiny)) [[unlikely]] {
      by_phi =
          select(tiny && y == T(1), (1 + phi) * p / phi - 1 / (1 + phi) - fit.of_shape.log, by_phi);
    }
    return {fit.value, {T(0), surplus, by_phi}};
  }

  template <class T>
  static Density<T> core(T y, T mu, T phi) {
    Density<T> density = by_log_mean(y, mu, phi);
    density.partials[1] /= mu;
    return density;
  }

  static Wide draw(Random& random, Wide mu, Wide phi) {
    return NegBinomial::draw(random, phi, phi / mu);
  }
};

}  // namespace mixwell::distributions
