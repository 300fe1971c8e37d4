#include "draws/weights.h"

#include <algorithm>
#include <cmath>

#include "simd/isa.h"

namespace mixwell {

const WeightKernels& weight_kernels() {
  return simd::dispatch([](auto isa) -> const WeightKernels& { return weight_kernels_for(isa); });
}

double normalise_exp(std::span<const double> logs, std::span<double> shares) {
  const double largest = std::ranges::max(logs);
  const double sum = weight_kernels().exp_shifted(shares.data(), logs.data(), largest, logs.size());
  for (double& share : shares) share *= 1 / sum;
  return largest + std::log(sum);
}

}  // namespace mixwell
