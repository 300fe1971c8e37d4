#include "functions.h"

#include "simd/exp.h"
#include "simd/lanes.h"
#include "simd/log_gamma.h"
#include "simd/log_sum.h"

namespace mixwell::simd {
namespace {

template <class Function>
ArrayFunction over_arrays(Function /*function*/) {
  return [](const double* x, double* out, std::size_t n) {
    for (std::size_t i = 0; i < n; i += kLanes) {
      const Stretch here(i, n);
      here.store(out, Function()(here.load(x)));
    }
  };
}

double sum(const double* x, std::size_t n) {
  Batch total(0);
  for (std::size_t i = 0; i < n; i += kLanes) {
    const Stretch here(i, n);
    here.add_to(total, here.load(x));
  }
  return sum_of_lanes(total);
}

double sum_of_logs(const double* x, std::size_t n) {
  LogSum<Batch> logs;
  for (std::size_t i = 0; i < n; i += kLanes) {
    const Stretch here(i, n);
    logs.add_log_of(here.padded(here.load(x), 1));
  }
  return sum_of_lanes(logs.value());
}

}  // namespace

template <class Isa>
Functions functions_for(Isa /*isa*/) {
  return {over_arrays([](Batch x) { return simd::exp(x); }),
          over_arrays([](Batch x) { return exponential(x).minus_one; }),
          over_arrays([](Batch x) { return log_of_any(x); }),
          over_arrays([](Batch x) { return log_one_plus(x).log; }),
          over_arrays([](Batch x) { return log_one_plus(x).deviance; }),
          over_arrays([](Batch x) { return gamma_remainder(x).value; }),
          over_arrays([](Batch x) { return gamma_remainder(x).smooth_slope; }),
          over_arrays([](Batch x) { return log_gamma_half_step(x).value; }),
          over_arrays([](Batch x) { return log_gamma_half_step(x).slope; }),
          sum,
          sum_of_logs};
}
template Functions functions_for(Target);

}  // namespace mixwell::simd
