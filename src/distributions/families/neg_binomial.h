// poisson whose rate is gamma(alpha, beta)
#pragma once

#include "distributions/counts.h"

namespace mixwell::distributions {

struct NegBinomial {
  static constexpr Signature kSignature = {
      "neg_binomial", {{"y", kCount}, {"alpha", kPositive}, {"beta", kPositive}}};

  template <std::size_t kShapeOperand>
  using TermsWithShape = TermList<MinusFactorialRemainder, MinusRemainder<kShapeOperand>,
                                  PlusRemainder<0, kShapeOperand>>;
  using Terms = TermsWithShape<1>;

  // What the parameterisations share, for choose(y + shape - 1, y) p^y q^shape.
  template <class T>
  struct Fit {
    // `surplus` is y q - shape p.
    Fit(T y, T shape, T p, T q, T surplus)
        : of_shape(log_ratio(shape, (y + shape) * q, -surplus)),
          value(-count_deviance(y, (y + shape) * p, surplus) - of_shape.deviance),
          poles(y / (shape * (y + shape))) {}

    simd::LogRatio<T> of_shape;
    T value;
    T poles;
  };

  template <class T>
  static Density<T> core(T y, T alpha, T beta) {
    T p = 1 / (1 + beta);
    T surplus = (y * beta - alpha) * p;
    Fit<T> fit(y, alpha, p, beta * p, surplus);
    return {fit.value, {T(0), fit.poles - fit.of_shape.log, -surplus / beta}};
  }

  static Wide draw(Random& random, Wide alpha, Wide beta) {
    return draw_poisson(random, draw_gamma(random, alpha) / beta);
  }
};

}  // namespace mixwell::distributions
