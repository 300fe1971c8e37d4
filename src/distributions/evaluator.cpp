#include "distributions/evaluator.h"

#include <algorithm>

#include "simd/isa.h"

namespace mixwell::distributions {
namespace {

// An extreme element slows down only this many of its neighbours.
constexpr std::size_t kRecoveryBlock = 16;

Density<Wide> element(const Family& family, const Call& call, std::size_t i) {
  Operands<double> x = {};
  OperandSet outside = 0;
  for (std::size_t k = 0; k < family.operand_count; ++k) {
    x[k] = call.value(k, i);
    if (!has(call.checked, k) && !family.domain(k).contains(x[k])) outside |= bit(k);
  }
  if (outside > kVariate || std::isnan(x[0])) return {kNaN, {}};
  Density<Wide> density =
      outside != 0 ? Density<Wide>{-kInfinity, {}} : family.density(x, call.terms);
  if (call.pointwise != nullptr && call.offsets != nullptr) density.value += call.offsets[i];
  for (std::size_t k = 0; k < family.operand_count; ++k) {
    if (family.domain(k).whole) density.partials[k] = 0;
  }
  if (call.weights == nullptr) return density;
  Density<Wide> weighted = {};
  if (call.weights[i] != 0) weighted.add(density, call.weights[i]);
  return weighted;
}

// Stores the elements' outputs, and returns their sum.
Density<Wide> run_slowly(const Family& family, const Call& call) {
  Density<Wide> sum = {};
  for (std::size_t i = 0; i < call.n; ++i) {
    const Density<Wide> density = element(family, call, i);
    sum.add(density, 1);
    if (call.pointwise != nullptr) call.pointwise[i] = static_cast<double>(density.value);
    for (std::size_t k = 0; k < family.operand_count; ++k) {
      if (call.partials[k] != nullptr && call.spreads(k)) {
        call.partials[k][i] = static_cast<double>(density.partials[k]);
      }
    }
  }
  return sum;
}

}  // namespace

Evaluator::Evaluator(const Family& family)
    : family_(&family),
      kernels_(simd::dispatch([](auto isa) { return kernels_for(isa); }) +
               (&family - families().data())) {}

double Evaluator::recover(const Call& call) const {
  Operands<double> block_sums = {};
  Call blocks = call;
  for (std::size_t k = 0; k < kMostOperands; ++k) {
    if (call.partials[k] != nullptr && !call.spreads(k)) blocks.partials[k] = &block_sums[k];
  }

  Density<Wide> sum = {};
  for (std::size_t start = 0; start < call.n; start += kRecoveryBlock) {
    Call block = blocks;
    block.narrow(start, std::min(kRecoveryBlock, call.n - start));
    const double fast = kernel_for(block)(block);
    sum.add(std::isnan(fast)
                ? run_slowly(*family_, block)
                : Density<Wide>{fast, {block_sums[0], block_sums[1], block_sums[2], block_sums[3]}},
            1);
    if (std::isnan(sum.value) && call.pointwise == nullptr) return kNaN;
  }

  for (std::size_t k = 0; k < kMostOperands; ++k) {
    if (blocks.partials[k] == &block_sums[k])
      *call.partials[k] = static_cast<double>(sum.partials[k]);
  }
  return static_cast<double>(sum.value);
}

}  // namespace mixwell::distributions
