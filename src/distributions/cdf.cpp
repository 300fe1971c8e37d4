#include "distributions/cdf.h"

#include <cmath>

#include "distributions/each_element.h"
#include "distributions/log_tail.h"
#include "simd/isa.h"

namespace mixwell::distributions {
namespace {

template <std::size_t kFamily, Tail kTail>
struct ByElement {
  using F = std::tuple_element_t<kFamily, AllFamilies>;

  [[gnu::noinline]] static Density<Wide> element(const Operands<double>& x) {
    const auto& operands = F::kSignature.operands;
    bool valid = !std::isnan(x[0]);
    for (std::size_t k = 1; k < kOperandCount<F>; ++k)
      valid = valid && operands[k].domain.contains(x[k]);
    if (!valid) return {kNaN, {}};
    const double y = operands[0].domain.whole ? std::floor(x[0]) : x[0];
    return log_tail<F, Wide>(kTail, {y, x[1], x[2], x[3]}, true);
  }

  static void run(const Call& call) {
    each_element<kOperandCount<F>>(call, [](const auto& x) { return element(x); });
  }
};

constexpr CdfKernels kKernels = cdf_kernels_over<Wide, ByElement>();

}  // namespace

const CdfKernels& element_cdf_kernels() { return kKernels; }

CdfKernel cdf_kernel(const Family& family, Tail tail) {
  const auto in = [&](const CdfKernels& table) {
    return table[&family - families().data()][static_cast<std::size_t>(tail)];
  };
  const CdfKernel batched =
      simd::dispatch([&](auto isa) { return in(batch_cdf_kernels_for(isa)); });
  return batched != nullptr ? batched : in(kKernels);
}

}  // namespace mixwell::distributions
