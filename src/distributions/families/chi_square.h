// gamma(nu / 2, 1 / 2)
#pragma once

#include "distributions/families/gamma.h"

namespace mixwell::distributions {

struct ChiSquare {
  static constexpr Signature kSignature = {"chi_square", {{"y", kNonNegative}, {"nu", kShape}}};

  struct Normaliser {
    static constexpr OperandSet kOperands = bit(1);

    template <class T>
    static void add(const Operands<T>& x, Density<T>& density) {
      auto remainder = gamma_remainder(0.5 * x[1]);
      density.value -= remainder.value;
      density.partials[1] -= 0.5 * remainder.smooth_slope;
    }
  };
  using Terms = TermList<MinusLog<0>, Normaliser>;

  template <class T>
  static Density<T> from_gamma(const Density<T>& gamma) {
    return {gamma.value, {gamma.partials[0], 0.5 * gamma.partials[1]}};
  }

  template <class T>
  static Density<T> core(T y, T nu) {
    return from_gamma(Gamma::core(y, 0.5 * nu, T(0.5)));
  }

  static std::optional<Density<Wide>> at_edge(Wide y, Wide nu) {
    auto gamma = Gamma::at_edge(y, nu / 2, 0.5);
    return gamma ? from_gamma(*gamma) : gamma;
  }

  static const char* objection(double y, double nu) {
    if (y > 0 || nu == 2) return nullptr;
    return "at 0 the density is zero or infinite unless nu is fixed at 2. Drop such values, or "
           "replace them with a small positive number";
  }

  static Summary summarise(const Call& data) { return Gamma::summarise(data); }

  static Density<Wide> spread(const Summary& summary, Wide nu) {
    return from_gamma(Gamma::spread(summary, nu / 2, 0.5));
  }

  static Wide draw(Random& random, Wide nu) { return Gamma::draw(random, nu / 2, 0.5); }
};

}  // namespace mixwell::distributions
