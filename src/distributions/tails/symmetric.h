// The tails of the families that are symmetric about a location.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "distributions/table.h"
#include "distributions/tails/formula.h"
#include "simd/normal_tail.h"
#include "special/incomplete.h"

namespace mixwell::distributions {

// lower(z) is the standard form's log CDF and its slope.
template <class T, class Lower>
Density<T> symmetric_tail(Tail tail, T y, T mu, T sigma, Lower lower) {
  T factor = T(tail == Tail::kLower ? 1 : -1) / sigma;
  T z = (y - mu) * factor;
  simd::Sloped<T> log = lower(z);
  return {log.value, {log.slope * factor, -log.slope * factor, -log.slope * z / sigma}};
}

// The log CDF, given the probability beyond z and the density at z. Below the centre both may
// leave out a factor, lest they underflow, whose logarithm is `log_factor`.
template <class T>
simd::Sloped<T> from_far_side(T z, T beyond, T density, T log_factor) {
  auto below = z < T(0);
  T probability = select(below, beyond, 1 - beyond);
  T log = log_ratio(probability, T(1), select(below, beyond - 1, -beyond)).log;
  return {log + select(below, log_factor, T(0)), density / probability};
}

// The same when the probability and the density are given without that factor on both sides.
template <class T>
simd::Sloped<T> from_scaled_far_side(T z, T beyond, T density, T log_factor) {
  T factor = select(z < T(0), T(1), simd::exp(log_factor));
  return from_far_side(z, factor * beyond, factor * density, log_factor);
}

template <>
struct Tails<Normal> {
  template <class T>
  static Density<T> log_tail(Tail tail, T y, T mu, T sigma) {
    return symmetric_tail(tail, y, mu, sigma, [](T z) {
      return from_scaled_far_side(z, simd::scaled_normal_tail(z), T(simd::kInverseRootTwoPi),
                                  -0.5 * z * z);
    });
  }
};

template <>
struct Tails<Lognormal> {
  template <class T>
  static Density<T> log_tail(Tail tail, T y, T mu, T sigma) {
    Density<T> log = Tails<Normal>::log_tail(tail, simd::log(y), mu, sigma);
    log.partials[0] /= y;
    return log;
  }
};

template <>
struct Tails<DoubleExponential> {
  template <class T>
  static Density<T> log_tail(Tail tail, T y, T mu, T sigma) {
    return symmetric_tail(tail, y, mu, sigma,
                          [](T z) { return from_scaled_far_side(z, T(0.5), T(0.5), -abs(z)); });
  }
};

template <>
struct Tails<Logistic> {
  template <class T>
  static Density<T> log_tail(Tail tail, T y, T mu, T sigma) {
    return symmetric_tail(tail, y, mu, sigma, [](T z) {
      auto [value, slope] = simd::log1p_exp(-z);
      return simd::Sloped<T>{-value, slope};
    });
  }
};

template <>
struct Tails<Cauchy> {
  template <class T>
  static Density<T> log_tail(Tail tail, T y, T mu, T sigma) {
    return symmetric_tail(tail, y, mu, sigma, [](T z) {
      using std::atan;
      using std::numbers::inv_pi;
      return from_far_side(z, inv_pi * atan(abs(1 / z)), inv_pi / (1 + z * z), T(0));
    });
  }
};

template <>
struct Tails<StudentT> {
  static Density<Wide> log_tail(Tail tail, Wide y, Wide nu, Wide mu, Wide sigma) {
    Wide by_nu = 0;
    auto [value, by] = symmetric_tail(tail, y, mu, sigma, [&](Wide z) {
      // Nearer the centre than doubles can come, so that the slope there needs no case of its own.
      const Wide distance = std::max(abs(z), 1e-1000L);
      const Wide square = distance * distance;
      const special::LogTail beyond =
          special::log_incomplete_beta(Tail::kLower, nu / 2, 0.5, nu / (nu + square),
                                       square / (nu + square)) -
          std::numbers::ln2_v<Wide>;
      const special::LogTail log = z < 0 ? beyond : special::complement(beyond);
      by_nu = log.partials[0] / nu + log.partials[1] / 2;
      return simd::Sloped<Wide>{log.value, 2 * abs(log.partials[0]) / distance};
    });
    return {value, {by[0], by_nu, by[1], by[2]}};
  }
};

}  // namespace mixwell::distributions
