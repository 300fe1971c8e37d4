// theta for a 1, and 1 - theta for a 0
#pragma once

#include "distributions/counts.h"

namespace mixwell::distributions {

struct Bernoulli {
  static constexpr Signature kSignature = {"bernoulli", {{"y", kBinary}, {"theta", kProbability}}};
  using Terms = TermList<>;

  template <class T>
  static Density<T> core(T y, T theta) {
    T signed_chance = theta + (y - 1);
    T shortfall = select(y == T(0), -theta, theta - 1);
    return {log_ratio(abs(signed_chance), T(1), shortfall).log, {T(0), 1 / signed_chance}};
  }

  static const char* objection(double y, double theta) {
    return theta == 1 - y ? kNoChance : nullptr;
  }

  static Wide draw(Random& random, Wide theta) { return random.uniform() < theta ? 1 : 0; }
};

}  // namespace mixwell::distributions
