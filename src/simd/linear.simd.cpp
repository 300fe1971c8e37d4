#include "simd/linear.h"

#include "simd/target.h"

namespace mixwell::simd {

template <class Isa>
const LinearKernels& linear_kernels_for(Isa /*isa*/) {
  static constexpr LinearKernels kKernels = {};
  return kKernels;
}
template const LinearKernels& linear_kernels_for(Target);

}  // namespace mixwell::simd
