// beta^alpha y^(alpha - 1) exp(-beta y) / Gamma(alpha)
#pragma once

#include "distributions/formula.h"

namespace mixwell::distributions {

struct Gamma {
  static constexpr Signature kSignature = {
      "gamma", {{"y", kNonNegative}, {"alpha", kShape}, {"beta", kPositive}}};
  using Terms = TermList<MinusLog<0>, MinusRemainder<1>>;

  template <class T>
  static Density<T> core(T y, T alpha, T beta) {
    T difference = simd::multiply_add(-beta, y, alpha);
    auto ratio = log_ratio(alpha, beta * y, difference);
    return {
        -ratio.deviance,
        {simd::multiply_add(-beta, y, alpha - 1) / y, 1 / alpha - ratio.log, difference / beta}};
  }

  static std::optional<Density<Wide>> at_edge(Wide y, Wide alpha, Wide beta) {
    if (y > 0) return {};
    return limit_at_zero(alpha - 1, {std::log(beta), {-beta, -kInfinity, 1 / beta}});
  }

  static const char* objection(double y, double alpha, double /*beta*/) {
    return y == 0 && alpha != 1 ? kZeroNeedsUnitShape : nullptr;
  }

  static Summary summarise(const Call& data) {
    const double centre = mean_of(data);
    return summary_at(centre, data,
                      {sum_of_log_ratios(data, centre), sum_of_deviations(data, centre)});
  }

  static Density<Wide> spread(const Summary& summary, Wide alpha, Wide beta) {
    const Wide logs = summary.sums[0];
    const Wide deviations = summary.sums[1];
    return {alpha * logs - beta * deviations, {0, logs, -deviations}};
  }

  static Wide draw(Random& random, Wide alpha, Wide beta) {
    return draw_gamma(random, alpha) / beta;
  }
};

}  // namespace mixwell::distributions
