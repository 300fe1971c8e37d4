// The tails that have closed forms, over batches. Elements that are not ordinary are done again
// in Wide numbers.
#include "distributions/each_batch.h"
#include "distributions/log_tail.h"

namespace mixwell::distributions {
namespace {

using simd::Batch;
using simd::Lanes;

// A number next to zero is left out too: a product or a difference of such would lose digits.
template <class F, std::size_t kOperand>
Lanes suits_batches(Batch x) {
  constexpr Range kRange = F::kSignature.operands[kOperand].domain.ordinary;
  Lanes inside = x >= Batch(kRange.lowest) && x <= Batch(kRange.highest);
  if constexpr (kRange.lowest > 0) return inside;
  return inside && (abs(x) >= Batch(kTiny) || x == Batch(0));
}

template <std::size_t kFamily, Tail kTail>
struct ByBatch {
  using F = std::tuple_element_t<kFamily, AllFamilies>;

  static void run(const Call& call) {
    const bool any_nan = each_batch<kOperandCount<F>>(call, [](const Operands<Batch>& x) {
      Density<Batch> log = log_tail<F>(kTail, x, suits_batches<F, 0>(x[0]));
      Lanes ordinary(true);
      for_each_index<kOperandCount<F> - 1>(
          [&](auto k) { ordinary = ordinary && suits_batches<F, k + 1>(x[k + 1]); });
      log.value = select(ordinary, log.value, Batch(kNaN));
      return log;
    });
    if (any_nan)
      redo_where_nan(call, element_cdf_kernels()[kFamily][static_cast<std::size_t>(kTail)]);
  }
};

constexpr CdfKernels kKernels = cdf_kernels_over<Batch, ByBatch>();

}  // namespace

template <class Isa>
const CdfKernels& batch_cdf_kernels_for(Isa /*isa*/) {
  return kKernels;
}
template const CdfKernels& batch_cdf_kernels_for(simd::Target);

}  // namespace mixwell::distributions
