// For *.simd.cpp files only: the vector loop over a family's formula.
#pragma once

#include <cstddef>

#include "distributions/parts.h"
#include "simd/lanes.h"
#include "simd/log_sum.h"

namespace mixwell::distributions {
inline namespace MIXWELL_TARGET {

using simd::Batch;
using simd::Lanes;
using simd::Stretch;

template <class F, std::size_t kOperand>
Lanes is_ordinary(Batch x) {
  constexpr Domain kDomain = F::kSignature.operands[kOperand].domain;
  constexpr Range kRange = kDomain.ordinary;
  if constexpr (kRange.lowest == -kRange.highest) return abs(x) <= Batch(kRange.highest);
  Lanes inside = x >= Batch(kRange.lowest) && x <= Batch(kRange.highest);
  if constexpr (kDomain.whole) return inside && (x + 0x1p52) - 0x1p52 == x;
  return inside;
}

// Adding -0 changes no number, not even a zero, so the compiler drops the addition.
inline Density<Batch> nothing() {
  Batch zero(-0.0);
  return {zero, {zero, zero, zero, zero}};
}

template <class F>
void add_terms(TermSet terms, const Operands<Batch>& x, Density<Batch>& density) {
  for_each_term<F>([&](auto term, TermSet own) {
    if ((terms & own) != 0) term.add(x, density);
  });
}

template <class F>
Density<Batch> scalar_terms(TermSet terms, const Operands<Batch>& x, ScalarTerms* saved) {
  Density<Batch> sum = nothing();
  if (saved != nullptr && saved->known) {
    sum.value = Batch(saved->sum.value);
    for_each_index<kOperandCount<F>>(
        [&](auto k) { sum.partials[k] = Batch(saved->sum.partials[k]); });
    return sum;
  }
  add_terms<F>(terms, x, sum);
  if (saved != nullptr) {
    saved->known = true;
    saved->sum.value = sum.value.get(0);
    for_each_index<kOperandCount<F>>(
        [&](auto k) { saved->sum.partials[k] = sum.partials[k].get(0); });
  }
  return sum;
}

template <class F>
void weigh(Density<Batch>& density, Batch weight) {
  auto weighted = [&](Batch x) { return select(weight == Batch(0), Batch(0), weight * x); };
  density.value = weighted(density.value);
  for_each_index<kOperandCount<F>>(
      [&](auto k) { density.partials[k] = weighted(density.partials[k]); });
}

// A term that is plus or minus the logarithm of an operand, so that its sum needs only one.
struct PlainLog {
  TermSet term = 0;
  std::size_t operand = 0;
  double sign = 0;
};

template <class F>
constexpr PlainLog plain_log_of(OperandSet operand) {
  PlainLog found;
  for_each_term<F>([&]<class Term>(Term /*term*/, TermSet own) {
    if constexpr (requires { Term::kLogged; }) {
      if (Term::kOperands == operand) found = {own, Term::kLogged, Term::kLogSign};
    }
  });
  return found;
}

// Whether the core's log(1 + x) has one multiplier for all elements, when these operands vary.
template <class F>
constexpr bool has_shared_log_factor(OperandSet varying) {
  if constexpr (requires { typename F::LogFactor; }) {
    return (F::LogFactor::kOperands & varying) == 0;
  }
  return false;
}

// The core as if its log(1 + x) were 0. That goes into `logs` instead.
template <class F>
Density<Batch> core_without_log(const Operands<Batch>& x, Stretch here,
                                simd::Log1pSum<Batch>& logs) {
  return with_operands<F, 0>(x, [&](auto... operands) {
    return F::core(operands..., [&](Batch excess) {
      logs.add_log1p_of(here.padded(excess, 0));
      return simd::LogRatio<Batch>{Batch(0), -excess};
    });
  });
}

// The one loop behind every kernel. Its callers pass constants for what they know of the call, and
// the compiler removes the rest. The terms in `once` depend on scalars alone. An operand in
// kMultiplied has its logarithms summed as one, and so has the core if kPooled.
template <class F, OperandSet kMultiplied, bool kPooled>
double run(Call call, bool pointwise, TermSet once) {
  constexpr std::size_t kCount = kOperandCount<F>;
  auto spreads = [&](std::size_t k) { return pointwise || has(call.varying, k); };

  Operands<Batch> x = {};
  Lanes ordinary(true);
  for_each_index<kCount>([&](auto k) {
    if (has(call.varying, k)) return;
    x[k] = Batch(*call.values[k]);
    if (!has(call.checked, k)) ordinary = ordinary && is_ordinary<F, k>(x[k]);
  });
  if (!xsimd::all(ordinary)) return kNaN;
  Density<Batch> shared =
      scalar_terms<F>(call.terms & once, x, pointwise ? call.scalar_terms : nullptr);

  constexpr PlainLog kLog = plain_log_of<F>(kMultiplied);
  simd::LogSum<Batch> logs;
  simd::Log1pSum<Batch> core_logs;
  Density<Batch> sum = nothing();
  for (std::size_t i = 0; i < call.n; i += simd::kLanes) {
    Stretch here(i, call.n);
    for_each_index<kCount>([&](auto k) {
      if (!has(call.varying, k)) return;
      x[k] = here.load(call.values[k]);
      if (!has(call.checked, k)) ordinary = ordinary && is_ordinary<F, k>(x[k]);
    });

    Density<Batch> density = shared;
    add_terms<F>(call.terms & ~once & ~kLog.term, x, density);
    if constexpr (kLog.term != 0) logs.add_log_of(here.padded(x[kLog.operand], 1));
    if ((call.terms & kCore) != 0) {
      Density<Batch> core;
      if constexpr (kPooled) {
        core = core_without_log<F>(x, here, core_logs);
      } else {
        core = core_of<F>(x, [&] {
          return call.log_variate != nullptr ? here.load(call.log_variate) : simd::log(x[0]);
        });
      }
      density.value += core.value;
      for_each_index<kCount>([&](auto k) { density.partials[k] += core.partials[k]; });
    }
    if (pointwise && call.offsets != nullptr) density.value += here.load(call.offsets);
    if (call.weights != nullptr) weigh<F>(density, here.load(call.weights));

    here.add_to(sum.value, density.value);
    if (pointwise) here.store(call.pointwise, density.value);
    for_each_index<kCount>([&](auto k) {
      if (call.partials[k] == nullptr) return;
      Batch partial = F::kSignature.operands[k].domain.whole ? Batch(0) : density.partials[k];
      if (spreads(k)) {
        here.store(call.partials[k], partial);
      } else {
        here.add_to(sum.partials[k], partial);
      }
    });
  }

  if ((call.terms & kLog.term) != 0) sum.value += kLog.sign * logs.value();
  if constexpr (kPooled) {
    Density<Batch> factor = F::LogFactor::at(x);
    Batch log = core_logs.value();
    sum.value += factor.value * log;
    for_each_index<kCount>([&](auto k) { sum.partials[k] += factor.partials[k] * log; });
  }
  for_each_index<kCount>([&](auto k) {
    if (call.partials[k] == nullptr || spreads(k)) return;
    *call.partials[k] = simd::sum_of_lanes(sum.partials[k]);
  });
  return xsimd::all(ordinary) ? simd::sum_of_lanes(sum.value) : kNaN;
}

template <class F>
[[gnu::flatten, gnu::noinline]] double run_general(const Call& call) {
  return run<F, 0, false>(call, call.pointwise != nullptr, terms_within<F>(~call.varying) & ~kCore);
}

template <class F, OperandSet kVarying, bool kPointwise>
[[gnu::flatten]] double run_prepared(const Call& given) {
  constexpr OperandSet kObserved = F::kSignature.observed();
  constexpr TermSet kOfData = terms_within<F>(kObserved);
  constexpr TermSet kOfScalars = terms_within<F>(~(kObserved | kVarying));
  constexpr bool kPooled = !kPointwise && has_shared_log_factor<F>(kVarying);
  if constexpr (kPooled) {
    if (!F::LogFactor::keeps_digits(given)) return run_general<F>(given);
  }
  Call call = given;
  call.varying = kVariate | kVarying | (given.varying & kObserved);
  call.checked = kObserved;
  call.terms = kCore | (given.terms & ~kOfData);
  call.weights = nullptr;
  if (kUsesLogVariate<F> && call.log_variate == nullptr) __builtin_unreachable();
  for_each_index<kMostOperands>([&](auto k) {
    if (has(kObserved, k)) call.partials[k] = nullptr;
  });
  constexpr OperandSet kMultiplied = kPointwise ? 0 : kVarying;
  return run<F, kMultiplied, kPooled>(call, kPointwise, kOfScalars);
}

}  // namespace MIXWELL_TARGET
}  // namespace mixwell::distributions
