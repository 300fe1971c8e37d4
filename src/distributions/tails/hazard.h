// The tails of the families for which one tail is exp(-H), with H the cumulative hazard.
#pragma once

#include "distributions/table.h"
#include "distributions/tails/formula.h"

namespace mixwell::distributions {

template <class T>
Density<T> from_hazard(Tail tail, const Density<T>& hazard) {
  if (tail == Tail::kUpper) return chained(-hazard.value, T(-1), hazard);
  auto [value, slope] = simd::log1m_exp(-hazard.value);
  return chained(value, -slope, hazard);
}

template <class T>
Density<T> from_log_hazard(Tail tail, const Density<T>& log_hazard) {
  if (tail == Tail::kUpper) {
    T hazard = simd::exp(log_hazard.value);
    return chained(-hazard, -hazard, log_hazard);
  }
  // Below this range the lower tail is H to every digit, and above it 1.
  T held = min(max(log_hazard.value, T(-50)), T(10));
  T hazard = simd::exp(held);
  auto [value, slope] = simd::log1m_exp(-hazard);
  return chained(value + min(log_hazard.value - held, T(0)), -slope * hazard, log_hazard);
}

template <>
struct Tails<Exponential> {
  template <class T>
  static Density<T> log_tail(Tail tail, T y, T beta) {
    return from_hazard<T>(tail, {beta * y, {beta, y}});
  }
};

template <>
struct Tails<Weibull> {
  template <class T>
  static Density<T> log_tail(Tail tail, T y, T alpha, T sigma) {
    T log = log_ratio(y, sigma, y - sigma).log;
    return from_log_hazard<T>(tail, {alpha * log, {alpha / y, log, -alpha / sigma}});
  }
};

template <>
struct Tails<Pareto> {
  template <class T>
  static Support<T> support(T y_min, T /*alpha*/) {
    return {y_min, T(kInfinity)};
  }

  template <class T>
  static Density<T> log_tail(Tail tail, T y, T y_min, T alpha) {
    T log = log_ratio(y, y_min, y - y_min).log;
    return from_hazard<T>(tail, {alpha * log, {alpha / y, -alpha / y_min, log}});
  }
};

template <>
struct Tails<Gumbel> {
  template <class T>
  static Density<T> log_tail(Tail tail, T y, T mu, T beta) {
    T inverse = 1 / beta;
    T z = (y - mu) * inverse;
    return from_log_hazard<T>(opposite(tail), {-z, {-inverse, inverse, z * inverse}});
  }
};

}  // namespace mixwell::distributions
