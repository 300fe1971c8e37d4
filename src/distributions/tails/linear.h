// The tails that are linear in the variate or in an argument.
#pragma once

#include "distributions/table.h"
#include "distributions/tails/formula.h"

namespace mixwell::distributions {

template <>
struct Tails<Uniform> {
  template <class T>
  static Support<T> support(T alpha, T beta) {
    return {alpha, beta};
  }

  template <class T>
  static Density<T> log_tail(Tail tail, T y, T alpha, T beta) {
    T below = y - alpha;
    T above = beta - y;
    T width = beta - alpha;
    if (tail == Tail::kLower) {
      return {log_ratio(below, width, -above).log, {1 / below, -above / width / below, -1 / width}};
    }
    return {log_ratio(above, width, -below).log, {-1 / above, 1 / width, below / width / above}};
  }
};

template <>
struct Tails<Bernoulli> {
  template <class T>
  static Density<T> log_tail(Tail tail, T /*y*/, T theta) {
    if (tail == Tail::kUpper) return {simd::log(theta), {T(0), 1 / theta}};
    return {simd::log1p(-theta), {T(0), -1 / (1 - theta)}};
  }
};

}  // namespace mixwell::distributions
