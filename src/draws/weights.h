// Between weights and their logarithms, on the active instruction set.
#pragma once

#include <cstddef>
#include <span>

namespace mixwell {

// Each stores n values in `out`, which may be x, and returns their sum.
struct WeightKernels {
  // exp(x - shift), for x that is not NaN
  double (*exp_shifted)(double* out, const double* x, double shift, std::size_t n);
  // log(1 + factor * x), where that is the logarithm of a positive number below 1e307
  double (*log1p_scaled)(double* out, const double* x, double factor, std::size_t n);
};

template <class Isa>
const WeightKernels& weight_kernels_for(Isa isa);

const WeightKernels& weight_kernels();

// Stores exp(logs) in `shares`, scaled to sum to 1, and returns the logarithm of the sum that it
// had. The largest of the logs is finite.
double normalise_exp(std::span<const double> logs, std::span<double> shares);

}  // namespace mixwell
