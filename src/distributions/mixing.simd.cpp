#include "distributions/mixing.h"

#include <numbers>

#include "simd/exp.h"
#include "simd/lanes.h"
#include "simd/log.h"

namespace mixwell::distributions {
namespace {

using simd::Batch;
using simd::kLanes;
using simd::Lanes;
using simd::Stretch;

// Densities are scaled by this, so that even a subnormal weight times the largest is a normal
// number.
constexpr double kScale = 0x1p64;
constexpr double kLogScale = 64 * std::numbers::ln2;

Batch weight_of(const MixtureBlock& block, std::size_t component, Stretch here) {
  const double* values = block.arguments.values[component];
  return block.arguments.varies(component) ? here.load(values + block.start) : Batch(*values);
}

// Stores or sums partial(stretch) over the block.
template <class Partial>
void deliver(const MixtureBlock& block, std::size_t argument, Partial partial) {
  double* const out = block.arguments.partial(argument);
  if (out == nullptr) return;
  const bool varies = block.arguments.varies(argument);
  Batch sum(0);
  for (std::size_t i = 0; i < block.n; i += kLanes) {
    const Stretch here(i, block.n);
    if (varies) {
      here.store(out + block.start, partial(here));
    } else {
      here.add_to(sum, partial(here));
    }
  }
  if (!varies) *out = (block.start > 0 ? *out : 0) + simd::sum_of_lanes(sum);
}

// Leaves the components' scaled densities in their rows, and the inverse of the mixture's in
// `inverses`.
double add_up(const MixtureBlock& block, double* inverses) {
  Batch sum(0);
  for (std::size_t i = 0; i < block.n; i += kLanes) {
    const Stretch here(i, block.n);
    Batch top(-kInfinity);
    Batch surplus_weight(-1);
    Lanes valid(true);
    for (std::size_t k = 0; k < block.components; ++k) {
      const Batch weight = weight_of(block, k, here);
      const Batch log_density = here.load(block.row(k));
      top = select(weight > Batch(0), max(top, log_density), top);
      surplus_weight += weight;
      valid = valid && weight >= Batch(0) && log_density <= Batch(kInfinity);
    }
    valid = valid && abs(surplus_weight) <= Batch(kWeightTolerance);

    Batch total(0);
    for (std::size_t k = 0; k < block.components; ++k) {
      const Batch weight = weight_of(block, k, here);
      const Batch log_density = here.load(block.row(k));
      const Batch density =
          kScale * simd::exp(select(log_density == top, Batch(0), log_density - top));
      here.store(block.row(k), density);
      total += select(weight > Batch(0), weight * density, Batch(0));
    }

    const Batch mixed = select(valid, top + (simd::log(total) - kLogScale), Batch(kNaN));
    here.store(inverses, select(mixed > Batch(-kInfinity), 1 / total, Batch(kNaN)));
    here.add_to(sum, mixed);
    if (block.pointwise != nullptr) here.store(block.pointwise + block.start, mixed);
  }
  return simd::sum_of_lanes(sum);
}

[[gnu::flatten]] double mix(const MixtureBlock& given) {
  const MixtureBlock block = given;  // which stores through a double* cannot change
  double* const inverses = block.row(block.first_arguments[block.components]);
  const double sum = add_up(block, inverses);
  if (block.arguments.partials == nullptr && block.membership == nullptr) return sum;

  for (std::size_t k = 0; k < block.components; ++k) {
    double* const row = block.row(k);
    deliver(block, k, [&](Stretch here) { return here.load(row) * here.load(inverses); });

    double* const shares =
        block.membership != nullptr ? block.membership + k * block.observations + block.start : row;
    for (std::size_t i = 0; i < block.n; i += kLanes) {
      const Stretch here(i, block.n);
      const Batch weight = weight_of(block, k, here);
      here.store(shares, select(weight > Batch(0), weight * here.load(row), Batch(0)) *
                             here.load(inverses));
    }

    for (std::size_t j = block.first_arguments[k]; j < block.first_arguments[k + 1]; ++j) {
      deliver(block, j, [&](Stretch here) {
        const Batch share = here.load(shares);
        return select(share > Batch(0), share * here.load(block.row(j)), Batch(0));
      });
    }
  }
  return sum;
}

}  // namespace

template <class Isa>
MixingKernel mixing_kernel_for(Isa /*isa*/) {
  return mix;
}
template MixingKernel mixing_kernel_for(simd::Target);

}  // namespace mixwell::distributions
