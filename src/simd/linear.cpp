#include "simd/linear.h"

#include "simd/isa.h"

namespace mixwell::simd {

const LinearKernels& linear_kernels() {
  return dispatch([](auto isa) -> const LinearKernels& { return linear_kernels_for(isa); });
}

}  // namespace mixwell::simd
