// The vector functions, applied to arrays.
#pragma once

#include <cstddef>

namespace mixwell::simd {

using ArrayFunction = void (*)(const double* x, double* out, std::size_t n);

struct Functions {
  ArrayFunction exp, exp_minus_one, log_of_any, log_one_plus, deviance_from_one, gamma_remainder,
      smooth_slope, half_step, half_step_slope;
  double (*sum)(const double* x, std::size_t n);
  double (*sum_of_logs)(const double* x, std::size_t n);
};

template <class Isa>
Functions functions_for(Isa isa);

}  // namespace mixwell::simd
