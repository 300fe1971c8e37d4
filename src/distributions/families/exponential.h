// beta exp(-beta y)
#pragma once

#include "distributions/formula.h"

namespace mixwell::distributions {

struct Exponential {
  static constexpr Signature kSignature = {
      "exponential", {{"y", kNonNegative.ordinary_in({0, kHuge})}, {"beta", kPositive}}};
  using Terms = TermList<PlusLog<1>>;

  template <class T>
  static Density<T> core(T y, T beta) {
    return {-beta * y, {-beta, 1 / beta - y}};
  }

  static Summary summarise(const Call& data) {
    const double centre = mean_of(data);
    return summary_at(centre, data, {sum_of_deviations(data, centre)});
  }

  static Density<Wide> spread(const Summary& summary, Wide beta) {
    const Wide deviations = summary.sums[0];
    return {-beta * deviations, {0, -deviations}};
  }

  static Wide draw(Random& random, Wide beta) { return draw_exponential(random) / beta; }
};

}  // namespace mixwell::distributions
