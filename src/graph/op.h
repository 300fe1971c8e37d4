// What an instruction does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "distributions/cdf.h"
#include "distributions/evaluator.h"
#include "graph/math.h"
#include "simd/linear.h"
#include "support/random.h"

namespace mixwell::graph {

enum class OpKind : std::uint8_t {
  kInput,
  // Elementwise: one operand column for each argument.
  kMath,
  kDensity,
  kLogCdf,
  kLogCcdf,
  kDraw,
  // constant + sum of coefficient * node
  kLinear,  // the same number of terms in each lane: columns constant, coefficient, node, ...
  kRows,    // any numbers of terms: columns constant, all coefficients, all nodes
  kBlock,   // columns: all inputs, the guard. The lanes are its outputs.
};

struct Op {
  OpKind kind = OpKind::kInput;
  std::uint16_t index = 0;  // of the function or the family

  static Op of(Math function) {
    return {OpKind::kMath, static_cast<std::uint16_t>(function.index)};
  }
  static Op of(OpKind kind, const distributions::Family& family) {
    return {kind, static_cast<std::uint16_t>(&family - distributions::families().data())};
  }

  bool operator==(const Op&) const = default;
  bool is_elementwise() const { return kind >= OpKind::kMath && kind <= OpKind::kDraw; }
  bool is_linear() const { return kind == OpKind::kLinear || kind == OpKind::kRows; }
  const distributions::Family& family() const { return distributions::families()[index]; }
  // Of an elementwise op, the operands that have partials.
  OperandSet differentiable() const;
};

// Whether one lane of it is a few machine instructions, which a recurrence runs without a call.
inline bool is_scalar_arithmetic(Op op) {
  return op.is_linear() || op == Op::of("multiply") || op == Op::of("divide") ||
         op == Op::of("square") || op == Op::of("sqrt");
}

// An elementwise op, ready to run.
class Elementwise {
 public:
  explicit Elementwise(Op op);

  // Stores call.pointwise and the partials that are asked for. An invalid argument gives NaN.
  void operator()(const Call& call, Random& random) const;

 private:
  const distributions::Family* family_ = nullptr;
  MathKernel kernel_ = nullptr;
  std::optional<distributions::Evaluator> density_;
};

// Whether some lane is NaN because of an argument outside its domain.
bool met_invalid_argument(Op op, const Call& call, const simd::LinearKernels& linear);

}  // namespace mixwell::graph
