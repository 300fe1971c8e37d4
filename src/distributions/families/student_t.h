// Proportional to (1 + z^2 / nu)^(-(nu + 1) / 2), with z = (y - mu) / sigma
#pragma once

#include "distributions/formula.h"

namespace mixwell::distributions {

struct StudentT {
  static constexpr Signature kSignature = {
      "student_t", {{"y", kReal}, {"nu", kPositive}, {"mu", kReal}, {"sigma", kPositive}}};

  // log Gamma((nu + 1) / 2) - log Gamma(nu / 2) - log(nu pi) / 2
  struct Normaliser {
    static constexpr OperandSet kOperands = bit(1);

    template <class T>
    static void add(const Operands<T>& x, Density<T>& density) {
      auto step = simd::log_gamma_half_step(0.5 * x[1]);
      density.value += step.value - kLogRootTwoPi;
      density.partials[1] += 0.5 * step.slope;
    }
  };
  using Terms = TermList<Normaliser, MinusLog<3>>;

  template <class T>
  static Density<T> core(T y, T nu, T mu, T sigma) {
    T inverse_nu = 1 / nu;
    T z = (y - mu) / sigma;
    T w = z * z * inverse_nu;
    auto growth = log_one_plus(w);
    T damping = 1 / (1 + w);
    T damped_inverse = damping * (1 / sigma);
    T by_mu = z * damped_inverse * (1 + inverse_nu);
    return {-0.5 * (nu + 1) * growth.log,
            {-by_mu, 0.5 * (w * inverse_nu - growth.deviance) * damping, by_mu,
             (z * z - 1) * damped_inverse}};
  }

  static Wide draw(Random& random, Wide nu, Wide mu, Wide sigma) {
    const Wide precision = draw_gamma(random, nu / 2) / (nu / 2);
    return mu + sigma * random.normal() / std::sqrt(precision);
  }
};

}  // namespace mixwell::distributions
