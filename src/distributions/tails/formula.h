// What a family's tails are written with.
//
// Tails<F> has `log_tail(tail, y, arguments...)`, for y inside the support: a template if it suits
// batches, and otherwise over Wide. It has `support(arguments...)` if that depends on them.
#pragma once

#include "distributions/call.h"
#include "simd/log_scale.h"
#include "special/tail.h"

namespace mixwell::distributions {

using special::Tail;

template <class F>
struct Tails {};

template <class T>
struct Support {
  T lowest;
  T highest;
};

// f(inner), given f and its slope there.
template <class T>
Density<T> chained(T value, T slope, const Density<T>& inner) {
  auto [first, second, third, fourth] = inner.partials;
  return {value, {slope * first, slope * second, slope * third, slope * fourth}};
}

}  // namespace mixwell::distributions
