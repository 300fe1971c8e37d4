// binomial with log odds alpha
#pragma once

#include "distributions/families/binomial.h"

namespace mixwell::distributions {

struct BinomialLogit {
  static constexpr Signature kSignature = {"binomial_logit",
                                           {{"y", kCount}, {"N", kCount}, {"alpha", kLogScale}}};
  using Terms = Binomial::Terms;

  template <class T>
  static Density<T> core(T y, T trials, T alpha) {
    HeldLog<T> log_odds(alpha);
    T odds = simd::exp(log_odds.held);
    T q = 1 / (1 + odds);
    T p = odds * q;
    T surplus = y * q - (trials - y) * p;
    return {Binomial::fit(y, trials, p, q, surplus) + log_odds.tail(y, y - trials),
            {T(0), T(0), surplus}};
  }

  static const char* objection(double y, double trials, double /*alpha*/) {
    return Binomial::objection(y, trials, kNaN);
  }

  static Summary summarise(const Call& data) { return Binomial::summarise(data); }

  static Density<Wide> spread(const Summary& summary, Wide trials, Wide alpha) {
    return Binomial::spread(summary, trials, alpha);
  }

  static Wide draw(Random& random, Wide trials, Wide alpha) {
    return draw_binomial(random, trials, chances_from_log_odds(alpha));
  }
};

}  // namespace mixwell::distributions
