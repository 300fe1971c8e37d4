// bernoulli with log odds alpha
#pragma once

#include "distributions/formula.h"

namespace mixwell::distributions {

struct BernoulliLogit {
  static constexpr Signature kSignature = {"bernoulli_logit",
                                           {{"y", kBinary}, {"alpha", kLogScale}}};
  using Terms = TermList<>;
  using LogFactor = FixedLogFactor<-1>;

  template <class T, class Log = LogOnePlus>
  static Density<T> core(T y, T alpha, Log log1p = {}) {
    T sign = y + y - 1;
    T log_odds = sign * alpha;  // of the outcome that was seen
    T decay = simd::exp(-abs(alpha));
    return {min(log_odds, T(0)) - log1p(decay).log,
            {T(0), sign * select(log_odds > T(0), decay, T(1)) / (1 + decay)}};
  }

  static Wide draw(Random& random, Wide alpha) {
    return random.uniform() < chances_from_log_odds(alpha).success ? 1 : 0;
  }
};

}  // namespace mixwell::distributions
