// poisson with log rate alpha
#pragma once

#include "distributions/counts.h"

namespace mixwell::distributions {

struct PoissonLog {
  static constexpr Signature kSignature = {"poisson_log", {{"y", kCount}, {"alpha", kLogScale}}};

  // Below this, y alpha - exp(alpha) - log y! loses too little to be worth a logarithm.
  static constexpr double kLargeCount = 1e4;

  // -log y!, but for a large count without its leading terms.
  struct Normaliser {
    static constexpr OperandSet kOperands = kVariate;

    template <class T>
    static void add(const Operands<T>& x, Density<T>& density) {
      T y = x[0];
      MinusFactorialRemainder::add(x, density);
      density.value -= select(y < T(kLargeCount), y * (simd::log(max(y, T(1))) - 1), T(0));
    }
  };
  using Terms = TermList<Normaliser>;

  template <class T>
  static Density<T> core(T y, T alpha) {
    T rate = simd::exp(alpha);
    T value = select(y == T(0), T(0), y * alpha) - rate;
    if (auto large = y >= T(kLargeCount); any(large)) [[unlikely]] {
      // Far from the peak the leading terms no longer cancel, and the rate may be out of range.
      T near = -log_ratio(y, rate, y - rate).deviance;
      T far = value - y * (simd::log(y) - 1);
      value = select(large, select(abs(alpha) < T(100), near, far), value);
    }
    return {value, {T(0), y - rate}};
  }

  static Summary summarise(const Call& data) {
    const double centre = mean_of(data);
    const Wide alpha = simd::log(centre);
    const Wide at_centre = core<Wide>(centre, alpha).value;
    const Wide scatter = sum_over(data, [&](Wide y) { return core(y, alpha).value - at_centre; });
    return summary_at(centre, data, {scatter});
  }

  static Density<Wide> spread(const Summary& summary, Wide /*alpha*/) {
    return {summary.sums[0], {}};
  }

  static Wide draw(Random& random, Wide alpha) { return draw_poisson(random, std::exp(alpha)); }
};

}  // namespace mixwell::distributions
