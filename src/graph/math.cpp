#include "graph/math.h"

#include "graph/math_formula.h"
#include "simd/isa.h"

namespace mixwell::graph {

MathKernel math_kernel(Math function) {
  const MathKernel batched =
      simd::dispatch([&](auto isa) { return batch_kernels_for(isa)[function.index]; });
  return batched != nullptr ? batched : element_kernels()[function.index];
}

}  // namespace mixwell::graph
