// A family's tails at any variate, and the tables of their kernels.
#pragma once

#include <array>
#include <cstddef>
#include <tuple>

#include "distributions/cdf.h"
#include "distributions/parts.h"
#include "distributions/tails/hazard.h"
#include "distributions/tails/incomplete.h"
#include "distributions/tails/linear.h"
#include "distributions/tails/symmetric.h"

namespace mixwell::distributions {

// Whether the family has tails that are written for the number type T.
template <class F, class T>
constexpr bool kHasTails = []<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
  return requires(Operands<T> x) { Tails<F>::log_tail(Tail::kLower, x[kIndex]...); };
}(std::make_index_sequence<kOperandCount<F>>());

template <class F, class T>
Support<T> support_of(const Operands<T>& x) {
  return with_operands<F, 1>(x, []([[maybe_unused]] auto... arguments) -> Support<T> {
    if constexpr (requires { Tails<F>::support(arguments...); }) {
      return Tails<F>::support(arguments...);
    } else {
      constexpr Range kValid = F::kSignature.operands[0].domain.valid;
      return {T(kValid.lowest < 0 ? -kInfinity : 0), T(kValid.highest == 1 ? 1 : kInfinity)};
    }
  });
}

// For valid arguments. Inside the support, the value is NaN unless `suits_formula`.
template <class F, class T, class Condition>
Density<T> log_tail(Tail tail, const Operands<T>& x, Condition suits_formula) {
  constexpr bool kDiscrete = F::kSignature.operands[0].domain.whole;
  auto [lowest, highest] = support_of<F>(x);
  Condition below = kDiscrete ? x[0] < lowest : x[0] <= lowest;
  Condition outside = below || x[0] >= highest;

  Density<T> log = {};
  if (any(!outside)) {
    log = with_operands<F, 0>(
        x, [&](auto... operands) { return Tails<F>::log_tail(tail, operands...); });
    log.value = select(suits_formula, log.value, T(kNaN));
  }
  log.value = select(outside, select(tail == Tail::kLower ? below : !below, T(-kInfinity), T(0)),
                     log.value);
  Condition flat = outside || log.value == T(-kInfinity);
  for_each_index<kOperandCount<F>>(
      [&](auto k) { log.partials[k] = select(flat, T(0), log.partials[k]); });
  if (!kDiscrete) log.value = select(lowest < highest, log.value, T(kNaN));
  return log;
}

// For each family, a kernel for the lower tail and one for the upper, or nulls.
using CdfKernels = std::array<std::array<CdfKernel, 2>, std::tuple_size_v<AllFamilies>>;

template <class Isa>
const CdfKernels& batch_cdf_kernels_for(Isa isa);

const CdfKernels& element_cdf_kernels();

// Runner<family's index, tail>::run for each family that has tails over T.
template <class T, template <std::size_t, Tail> class Runner>
constexpr CdfKernels cdf_kernels_over() {
  CdfKernels kernels = {};
  for_each_index<std::tuple_size_v<AllFamilies>>([&](auto index) {
    if constexpr (kHasTails<std::tuple_element_t<index, AllFamilies>, T>) {
      kernels[index] = {Runner<index, Tail::kLower>::run, Runner<index, Tail::kUpper>::run};
    }
  });
  return kernels;
}

}  // namespace mixwell::distributions
