// Exponentials, logarithms and their compositions, for every argument.
#pragma once

#include "simd/exp.h"
#include "simd/log.h"
#include "simd/log_gamma.h"

namespace mixwell::simd {

template <class T>
T unless_nan(T x, T result) {
  return select(x == x, result, x);  // NOLINT(misc-redundant-expression)
}

template <class T>
Exponential<T> exponential_of_any(T x) {
  Exponential<T> power = exponential(x);
  return {unless_nan(x, power.value), unless_nan(x, power.minus_one)};
}

// log(1 + x) for x between -1 and 1e300, both left out.
template <class T>
T log1p(T x) {
  // The series halves x, which would cost a subnormal its last bit.
  return select(abs(x) < T(1e-300), x, log_one_plus(x).log);
}

// log(1 + x) for x from 0 to 1, where the power of 2 to take out is known sooner. NaN passes.
template <class T>
T log1p_of_fraction(T x) {
  auto halved = x > T(0.5);
  T s = select(halved, x - 1, x) / (x + select(halved, T(3), T(2)));
  T log = (select(halved, T(std::numbers::ln2), T(0)) + (s + s)) + atanh_excess(s);
  return select(x < T(1e-300), x, log);
}

template <class T>
T log1p_of_any(T x) {
  auto ordinary = x > T(-1) && x < T(1e300);
  T log = simd::log1p(x);
  return any(!ordinary) ? select(ordinary, log, log_of_any(x + 1)) : log;
}

template <class T>
struct Sigmoid {
  T value;        // 1 / (1 + exp(-x))
  T complement;   // 1 - value
  T log1p_small;  // log(1 + exp(-|x|))
};

template <class T>
Sigmoid<T> sigmoid(T x) {
  T small = exponential_of_any(-abs(x)).value;
  T larger = 1 / (1 + small);
  T smaller = small * larger;
  auto negative = x < T(0);
  return {select(negative, smaller, larger), select(negative, larger, smaller),
          log1p_of_fraction(small)};
}

// log(1 + exp(x))
template <class T>
Sloped<T> log1p_exp(T x) {
  Sigmoid<T> parts = sigmoid(x);
  return {select(x > T(0), x, T(0)) + parts.log1p_small, parts.value};
}

// log(1 - exp(x)), which is NaN for x > 0.
template <class T>
Sloped<T> log1m_exp(T x) {
  Exponential<T> power = exponential(x);
  T rest = abs(power.minus_one);
  T log = log_ratio(rest, T(1), -power.value).log;
  auto extreme = min(rest, power.value) < T(1e-300);
  if (any(extreme)) log = select(extreme, select(x < T(-1), -power.value, log_of_any(rest)), log);
  auto valid = x <= T(0);
  return {select(valid, log, T(kNaN)), select(valid, -power.value / rest, T(kNaN))};
}

}  // namespace mixwell::simd
