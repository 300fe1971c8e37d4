#include "graph/program/kernels.h"

#include "simd/isa.h"

namespace mixwell::graph {

const StepKernels& step_kernels() {
  return simd::dispatch([](auto isa) -> const StepKernels& { return step_kernels_for(isa); });
}

}  // namespace mixwell::graph
