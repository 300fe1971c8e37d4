#include "graph/op.h"

#include <cmath>
#include <limits>

namespace mixwell::graph {
namespace {

using distributions::bit;
using distributions::Family;
using distributions::Tail;

double draw_or_nan(const Family& family, const Call& call, std::size_t i, Random& random) {
  distributions::Operands<double> x = {};
  for (std::size_t k = 1; k < family.operand_count; ++k) {
    x[k] = call.value(k, i);
    if (!family.domain(k).contains(x[k])) return std::numeric_limits<double>::quiet_NaN();
  }
  return family.draw(random, x);
}

}  // namespace

OperandSet Op::differentiable() const {
  if (kind == OpKind::kMath) return kMathFunctions[index].differentiable;
  OperandSet set = 0;
  for (std::size_t k = 0; kind != OpKind::kDraw && k < family().operand_count; ++k) {
    if (!family().domain(k).whole) set |= bit(k);
  }
  return set;
}

Elementwise::Elementwise(Op op) {
  if (op.kind == OpKind::kMath) {
    kernel_ = math_kernel(Math(op.index));
  } else if (op.kind == OpKind::kDensity) {
    density_.emplace(op.family());
  } else if (op.kind == OpKind::kDraw) {
    family_ = &op.family();
  } else {
    kernel_ = cdf_kernel(op.family(), op.kind == OpKind::kLogCdf ? Tail::kLower : Tail::kUpper);
  }
}

void Elementwise::operator()(const Call& call, Random& random) const {
  if (kernel_ != nullptr) return kernel_(call);
  if (density_) {
    (*density_)(call);
    return;
  }
  for (std::size_t i = 0; i < call.n; ++i)
    call.pointwise[i] = draw_or_nan(*family_, call, i, random);
}

bool met_invalid_argument(Op op, const Call& call, const simd::LinearKernels& linear) {
  if (!std::isnan(linear.dot(call.pointwise, call.pointwise, call.n))) return false;
  if (op.kind != OpKind::kMath) return true;
  // A function passes on a NaN that it is given.
  for (std::size_t i = 0; i < call.n; ++i) {
    bool fresh = std::isnan(call.pointwise[i]);
    for (std::size_t k = 0; k < kMathFunctions[op.index].arity; ++k) {
      fresh = fresh && !std::isnan(call.value(k, i));
    }
    if (fresh) return true;
  }
  return false;
}

}  // namespace mixwell::graph
