// For *.simd.cpp files only: runs a formula over a pointwise call, a batch at a time.
#pragma once

#include <cstddef>

#include "distributions/each_element.h"
#include "simd/lanes.h"

namespace mixwell::distributions {
inline namespace MIXWELL_TARGET {

// One element in every lane. A recurrence reads each result at once, and a masked store would make
// it wait.
struct OnlyElement {
  static simd::Batch load(const double* array) { return simd::Batch(*array); }
  static void store(double* array, simd::Batch values) { *array = values.get(0); }
};

// `formula` takes the operands in an array. Returns whether any value is NaN.
template <std::size_t kArity, class Formula>
[[gnu::flatten]] bool each_batch(const Call& call, Formula formula) {
  // Copies, which the stores cannot change.
  const std::size_t n = call.n;
  const OperandSet varying = call.varying;
  const Operands<const double*> values = call.values;
  const Operands<double*> partials = call.partials;
  double* const pointwise = call.pointwise;

  simd::Lanes nan(false);
  const auto run = [&](auto here) {
    Operands<simd::Batch> x = {};
    for_each_index<kArity>(
        [&](auto k) { x[k] = has(varying, k) ? here.load(values[k]) : simd::Batch(*values[k]); });
    Density<simd::Batch> result = formula(x);
    here.store(pointwise, result.value);
    nan = nan || isnan(result.value);
    // The compiler moves the work for a partial into its branch.
    for_each_index<kArity>([&](auto k) {
      if (partials[k] != nullptr) here.store(partials[k], result.partials[k]);
    });
  };
  if (n == 1) {
    run(OnlyElement());
  } else {
    for (std::size_t i = 0; i < n; i += simd::kLanes) run(simd::Stretch(i, n));
  }
  return xsimd::any(nan);
}

}  // namespace MIXWELL_TARGET
}  // namespace mixwell::distributions
