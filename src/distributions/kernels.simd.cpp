#include "distributions/kernels.h"

#include "distributions/loop.h"
#include "distributions/table.h"

namespace mixwell::distributions {
namespace {

// Sums have a loop of their own for a regression on any one argument, and pointwise calls for a
// mixture's scalar arguments.
template <class F>
constexpr Kernels kernels_of() {
  Kernels kernels = {run_general<F>, {}, {}};
  kernels.prepared_sum.fill(run_general<F>);
  kernels.prepared_pointwise.fill(run_general<F>);
  kernels.prepared_sum[0] = run_prepared<F, 0, false>;
  kernels.prepared_pointwise[0] = run_prepared<F, 0, true>;
  for_each_index<kOperandCount<F>>([&](auto k) {
    if constexpr (!has(F::kSignature.observed(), k)) {
      kernels.prepared_sum[bit(k)] = run_prepared<F, bit(k), false>;
    }
  });
  return kernels;
}

template <class... F>
constexpr std::array<Kernels, sizeof...(F)> kernels_of_all(std::tuple<F...> /*families*/) {
  return {kernels_of<F>()...};
}

}  // namespace

template <class Isa>
const Kernels* kernels_for(Isa /*isa*/) {
  static constexpr auto kKernels = kernels_of_all(AllFamilies());
  return kKernels.data();
}
template const Kernels* kernels_for(simd::Target);

}  // namespace mixwell::distributions
