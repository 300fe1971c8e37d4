// How the rows of math.h find their formulas.
//
// A formula is an overload `formula(Row<"name">, operands...)` that returns the value and the
// partials. It is written over a batch or over one double. A row may have both: then the first
// leaves NaN where it would be inaccurate, and the second does those elements again.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "distributions/parts.h"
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

// For each row that Formula takes with operands of type T, a kernel that calls
// Run(row, call, the formula over an array of operands). Both are lambdas that capture nothing.
template <class T, class Formula, class Run>
constexpr MathKernels kernels_by_row(Formula /*formula*/, Run /*run*/) {
  MathKernels kernels = {};
  distributions::for_each_index<kMathFunctions.size()>([&](auto index) {
    using R = Row<Math(index)>;
    [&]<std::size_t... kOperand>(std::index_sequence<kOperand...>) {
      using Operands = distributions::Operands<T>;
      if constexpr (requires(Operands x) { Formula()(R(), x[kOperand]...); }) {
        kernels[index] = [](const Call& call) {
          Run()(R(), call, [](const Operands& x) { return Formula()(R(), x[kOperand]...); });
        };
      }
    }(std::make_index_sequence<R::kArity>());
  });
  return kernels;
}

}  // namespace mixwell::graph
