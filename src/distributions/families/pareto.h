// (alpha / y) (y_min / y)^alpha, from y_min up
#pragma once

#include "distributions/formula.h"

namespace mixwell::distributions {

struct Pareto {
  static constexpr Signature kSignature = {
      "pareto", {{"y", kPositive}, {"y_min", kPositive}, {"alpha", kPositive}}};
  using Terms = TermList<MinusLog<0>, PlusLog<2>>;

  template <class T>
  static Density<T> core(T y, T y_min, T alpha) {
    T log_scaled = log_ratio(y, y_min, y - y_min).log;
    return {select(y < y_min, T(-kInfinity), -alpha * log_scaled),
            {-(alpha + 1) / y, alpha / y_min, 1 / alpha - log_scaled}};
  }

  static const char* objection(double y, double y_min, double /*alpha*/) {
    return y < y_min ? "it is below y_min. Lower y_min, or leave it free" : nullptr;
  }

  static Summary summarise(const Call& data) {
    const double lowest = range_of(data).lowest;
    return summary_at(lowest, data, {sum_of_log_ratios(data, lowest)});
  }

  static Density<Wide> spread(const Summary& summary, Wide /*y_min*/, Wide alpha) {
    const Wide logs = summary.sums[0];
    return {-alpha * logs, {0, 0, -logs}};
  }

  static Wide draw(Random& random, Wide y_min, Wide alpha) {
    return y_min * std::exp(draw_exponential(random) / alpha);
  }
};

}  // namespace mixwell::distributions
