// Numbers that carry their partial derivatives through arithmetic.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>

namespace mixwell::special {

template <class Real, std::size_t kCount>
struct Dual {
  Real value;
  std::array<Real, kCount> partials = {};

  // f(*this), given f and its slope at `value`.
  Dual through(Real image, Real slope) const {
    Dual result = {image};
    for (std::size_t k = 0; k < kCount; ++k) result.partials[k] = slope * partials[k];
    return result;
  }

  // f(x, y), given f and its two partials.
  friend Dual joined(Real image, Real by_x, const Dual& x, Real by_y, const Dual& y) {
    Dual result = x.through(image, by_x);
    for (std::size_t k = 0; k < kCount; ++k) result.partials[k] += by_y * y.partials[k];
    return result;
  }

  friend Dual operator-(const Dual& x) { return x.through(-x.value, -1); }
  friend Dual operator+(const Dual& x, Real y) { return {x.value + y, x.partials}; }
  friend Dual operator-(const Dual& x, Real y) { return x + -y; }
  friend Dual operator*(Real x, const Dual& y) { return y.through(x * y.value, x); }

  friend Dual operator+(const Dual& x, const Dual& y) {
    return joined(x.value + y.value, 1, x, 1, y);
  }
  friend Dual operator-(const Dual& x, const Dual& y) {
    return joined(x.value - y.value, 1, x, -1, y);
  }
  friend Dual operator*(const Dual& x, const Dual& y) {
    return joined(x.value * y.value, y.value, x, x.value, y);
  }
  friend Dual operator/(const Dual& x, const Dual& y) { return x * inverse(y); }

  friend Dual inverse(const Dual& x) {
    const Real image = 1 / x.value;
    return x.through(image, -image * image);
  }
  friend Dual sqrt(const Dual& x) {
    const Real root = std::sqrt(x.value);
    return x.through(root, 1 / (2 * root));
  }
  friend Dual exp(const Dual& x) {
    const Real power = std::exp(x.value);
    return x.through(power, power);
  }
  friend Dual log(const Dual& x) { return x.through(std::log(x.value), 1 / x.value); }
  friend Dual log1p(const Dual& x) { return x.through(std::log1p(x.value), 1 / (1 + x.value)); }

  // Whether a term has stopped mattering to a sum. Its partials can outlast its value.
  friend bool is_negligible(const Dual& term, const Dual& sum) {
    constexpr Real kTolerance = 1e-17;
    bool negligible = std::abs(term.value) <= kTolerance * std::abs(sum.value);
    for (std::size_t k = 0; k < kCount; ++k) {
      negligible =
          negligible && std::abs(term.partials[k]) <= kTolerance * std::abs(sum.partials[k]);
    }
    return negligible;
  }
};

}  // namespace mixwell::special
