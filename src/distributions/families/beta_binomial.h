// binomial whose chance is beta(alpha, beta)
#pragma once

#include "distributions/families/binomial.h"

namespace mixwell::distributions {

struct BetaBinomial {
  static constexpr Signature kSignature = {
      "beta_binomial", {{"y", kCount}, {"N", kCount}, {"alpha", kPositive}, {"beta", kPositive}}};

  // The remainder at N - y + beta.
  struct FailureRemainder {
    static constexpr OperandSet kOperands = kVariate | bit(1) | bit(3);

    template <class T>
    static void add(const Operands<T>& x, Density<T>& density) {
      PlusRemainder<3>::add({x[0], x[1], x[2], max(x[1] - x[0], T(0)) + x[3]}, density);
    }
  };
  using Terms = TermList<ChoiceRemainder, MinusRemainder<2>, MinusRemainder<3>, PlusRemainder<2, 3>,
                         PlusRemainder<0, 2>, FailureRemainder, MinusRemainder<1, 2, 3>>;

  // The leading terms are the deviances of the data and of the prior from the posterior mean.
  template <class T>
  static Density<T> core(T y, T trials, T alpha, T beta) {
    T failures = max(trials - y, T(0));
    T prior = alpha + beta;
    T inverse_total = 1 / (trials + prior);
    T p = (y + alpha) * inverse_total;
    T q = (failures + beta) * inverse_total;
    T surplus = (y * beta - failures * alpha) * inverse_total;
    auto first = log_ratio(alpha, prior * p, -surplus);
    auto second = log_ratio(beta, prior * q, surplus);
    // 1 / own - 1 / (count + own) - 1 / prior + 1 / total, paired so that nothing large cancels.
    auto poles = [&](T count, T own, T other, T other_mean) {
      return select(count == T(0), -trials * inverse_total / prior,
                    other / (own * prior) - other_mean / (count + own));
    };
    return {Binomial::fit(y, trials, p, q, surplus) - first.deviance - second.deviance,
            {T(0), T(0), poles(y, alpha, beta, q) - first.log,
             poles(failures, beta, alpha, p) - second.log}};
  }

  static const char* objection(double y, double trials, double /*alpha*/, double /*beta*/) {
    return Binomial::objection(y, trials, kNaN);
  }

  static Wide draw(Random& random, Wide trials, Wide alpha, Wide beta) {
    return draw_binomial(random, trials, draw_beta(random, alpha, beta));
  }
};

}  // namespace mixwell::distributions
