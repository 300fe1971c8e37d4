// y^(alpha - 1) (1 - y)^(beta - 1) / B(alpha, beta)
#pragma once

#include "distributions/formula.h"

namespace mixwell::distributions {

struct Beta {
  static constexpr Signature kSignature = {
      "beta", {{"y", kProbability}, {"alpha", kShape}, {"beta", kShape}}};

  struct MinusLogOfBothSides {
    static constexpr OperandSet kOperands = kVariate;

    template <class T>
    static void add(const Operands<T>& x, Density<T>& density) {
      density.value -= simd::log(x[0] * (1 - x[0]));
    }
  };
  using Terms =
      TermList<MinusLogOfBothSides, MinusRemainder<1>, MinusRemainder<2>, PlusRemainder<1, 2>>;

  template <class T>
  static Density<T> core(T y, T alpha, T beta) {
    T total = alpha + beta;
    T difference = alpha * (1 - y) - beta * y;
    auto first = log_ratio(alpha, total * y, difference);
    auto second = log_ratio(beta, total * (1 - y), -difference);
    T poles = 1 / (alpha * beta * total);
    return {-first.deviance - second.deviance,
            {(alpha - 1) / y - (beta - 1) / (1 - y), beta * beta * poles - first.log,
             alpha * alpha * poles - second.log}};
  }

  static std::optional<Density<Wide>> at_edge(Wide y, Wide alpha, Wide beta) {
    if (y == 0) return limit_at_zero(alpha - 1, {std::log(beta), {1 - beta, -kInfinity, 1 / beta}});
    if (y == 1)
      return limit_at_zero(beta - 1, {std::log(alpha), {alpha - 1, 1 / alpha, -kInfinity}});
    return {};
  }

  static const char* objection(double y, double alpha, double beta) {
    if ((y > 0 || alpha == 1) && (y < 1 || beta == 1)) return nullptr;
    return "at 0 and 1 the density is zero or infinite unless that side's shape is fixed at 1. "
           "Drop "
           "such values, or move them just inside the interval";
  }

  static Summary summarise(const Call& data) {
    const double centre = mean_of(data);
    const Wide complements =
        sum_over(data, [&](Wide y) { return log_ratio(1 - y, 1 - Wide(centre), centre - y).log; });
    return summary_at(centre, data, {sum_of_log_ratios(data, centre), complements});
  }

  static Density<Wide> spread(const Summary& summary, Wide alpha, Wide beta) {
    const Wide logs = summary.sums[0];
    const Wide complements = summary.sums[1];
    return {alpha * logs + beta * complements, {0, logs, complements}};
  }

  static Wide draw(Random& random, Wide alpha, Wide beta) {
    return draw_beta(random, alpha, beta).success;
  }
};

}  // namespace mixwell::distributions
