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

  struct LogFactor {
    static constexpr OperandSet kOperands = bit(1);

    template <class T>
    static Density<T> at(const Operands<T>& x) {
      return {-0.5 * (x[1] + 1), {T(0), T(-0.5)}};
    }
    // The logarithm is about nu times the partial for nu that it is a part of.
    static bool keeps_digits(const Call& call) { return *call.values[1] <= 100; }
  };

  template <class T, class Log = LogOnePlus>
  static Density<T> core(T y, T nu, T mu, T sigma, Log log1p = {}) {
    T inverse_nu = 1 / nu;
    T z = (y - mu) / sigma;
    T w = z * z * inverse_nu;
    auto growth = log1p(w);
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
