#include "draws/weights.h"

#include "simd/exp.h"
#include "simd/lanes.h"
#include "simd/log.h"

namespace mixwell {
namespace {

using simd::Batch;

template <class Formula>
double store_and_sum(double* out, const double* x, std::size_t n, Formula formula) {
  Batch sum(0.0);
  for (std::size_t start = 0; start < n; start += simd::kLanes) {
    const simd::Stretch stretch(start, n);
    const Batch values = formula(stretch.load(x));
    stretch.store(out, values);
    stretch.add_to(sum, values);
  }
  return simd::sum_of_lanes(sum);
}

double exp_shifted(double* out, const double* x, double shift, std::size_t n) {
  return store_and_sum(out, x, n, [=](Batch value) { return simd::exp(value - shift); });
}

double log1p_scaled(double* out, const double* x, double factor, std::size_t n) {
  return store_and_sum(out, x, n,
                       [=](Batch value) { return simd::log_one_plus(value * factor).log; });
}

}  // namespace

template <class Isa>
const WeightKernels& weight_kernels_for(Isa /*isa*/) {
  static constexpr WeightKernels kKernels = {exp_shifted, log1p_scaled};
  return kKernels;
}
template const WeightKernels& weight_kernels_for(simd::Target);

}  // namespace mixwell
