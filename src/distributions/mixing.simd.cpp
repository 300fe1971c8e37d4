#include "distributions/mixing.h"

#include <numbers>

#include "simd/exp.h"
#include "simd/lanes.h"
#include "simd/log_sum.h"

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
    Stretch here(i, block.n);
    if (varies) {
      here.store(out + block.start, partial(here));
    } else {
      here.add_to(sum, partial(here));
    }
  }
  if (!varies) *out = (block.start > 0 ? *out : 0) + simd::sum_of_lanes(sum);
}

// Stores the largest log density among the components with any weight, or NaN if anything is
// invalid.
void find_tops(const MixtureBlock& block, double* tops) {
  for (std::size_t i = 0; i < block.n; i += kLanes) {
    Stretch here(i, block.n);
    Batch top(-kInfinity);
    Batch surplus_weight(-1);
    Lanes valid(true);
    for (std::size_t k = 0; k < block.components; ++k) {
      Batch weight = weight_of(block, k, here);
      Batch log_density = here.load(block.row(k));
      top = select(weight > Batch(0), max(top, log_density), top);
      surplus_weight += weight;
      valid = valid && weight >= Batch(0) && log_density <= Batch(kInfinity);
    }
    here.store(tops,
               select(valid && abs(surplus_weight) <= Batch(kWeightTolerance), top, Batch(kNaN)));
  }
}

// Turns the components' log densities into scaled densities relative to the top.
void exponentiate(const MixtureBlock& block, const double* tops) {
  for (std::size_t k = 0; k < block.components; ++k) {
    double* const row = block.row(k);
    for (std::size_t i = 0; i < block.n; i += kLanes) {
      Stretch here(i, block.n);
      Batch log_density = here.load(row);
      Batch top = here.load(tops);
      here.store(row, kScale * simd::exp(select(log_density == top, Batch(0), log_density - top)));
    }
  }
}

// A component without weight may have overflowed.
Batch weighted_density(const MixtureBlock& block, std::size_t component, Stretch here) {
  Batch weight = weight_of(block, component, here);
  return select(weight > Batch(0), weight * here.load(block.row(component)), Batch(0));
}

// Returns the log-likelihood, and replaces each top with the inverse of the mixture's scaled
// density.
double add_up(const MixtureBlock& block, double* tops) {
  Batch sum(0);
  simd::LogSum<Batch> logs;
  for (std::size_t i = 0; i < block.n; i += kLanes) {
    Stretch here(i, block.n);
    Batch total(0);
    for (std::size_t k = 0; k < block.components; ++k) total += weighted_density(block, k, here);
    Batch top = here.load(tops);
    here.add_to(sum, top - kLogScale);
    logs.add_log_of(here.padded(total, 1));
    if (block.pointwise != nullptr)
      here.store(block.pointwise + block.start, top + (simd::log(total) - kLogScale));
    here.store(tops, select(top > Batch(-kInfinity), 1 / total, Batch(kNaN)));
  }
  return simd::sum_of_lanes(sum + logs.value());
}

[[gnu::flatten]] double mix(const MixtureBlock& given) {
  MixtureBlock block = given;  // a copy, which the compiler knows that no store changes
  double* const tops = block.row(block.first_arguments[block.components]);
  find_tops(block, tops);
  exponentiate(block, tops);
  const double sum = add_up(block, tops);
  const double* const inverses = tops;
  if (block.arguments.partials == nullptr && block.membership == nullptr) return sum;

  for (std::size_t k = 0; k < block.components; ++k) {
    double* const row = block.row(k);
    deliver(block, k, [&](Stretch here) { return here.load(row) * here.load(inverses); });

    double* const shares =
        block.membership != nullptr ? block.membership + k * block.observations + block.start : row;
    for (std::size_t i = 0; i < block.n; i += kLanes) {
      Stretch here(i, block.n);
      here.store(shares, weighted_density(block, k, here) * here.load(inverses));
    }

    for (std::size_t j = block.first_arguments[k]; j < block.first_arguments[k + 1]; ++j) {
      deliver(block, j, [&](Stretch here) {
        Batch share = here.load(shares);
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
