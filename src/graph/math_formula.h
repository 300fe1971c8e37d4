// How the rows of math.h find their formulas.
//
// A formula is an overload `formula(Row<"name">, operands...)` that returns the value and the
// partials. It is written over a batch or over one double. A row may have both: then the first
// leaves NaN where it would be inaccurate, and the second does those elements again.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "graph/math.h"

namespace mixwell::graph {

template <class T>
using Result = distributions::Density<T>;

template <Math kFunction>
struct Row {
  static constexpr std::size_t kIndex = kFunction.index;
  static constexpr std::size_t kArity = kMathFunctions[kIndex].arity;
};

// Null for a row that has no formula of the kind.
using MathKernels = std::array<MathKernel, kMathFunctions.size()>;

template <class Isa>
const MathKernels& batch_kernels_for(Isa isa);

const MathKernels& element_kernels();

// kernel_of(row, index sequence of its operands) for each row.
template <class KernelOf>
constexpr MathKernels kernels_by_row(KernelOf kernel_of) {
  return [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
    return MathKernels{kernel_of(Row<Math(kIndex)>(),
                                 std::make_index_sequence<kMathFunctions[kIndex].arity>())...};
  }(std::make_index_sequence<kMathFunctions.size()>());
}

}  // namespace mixwell::graph
