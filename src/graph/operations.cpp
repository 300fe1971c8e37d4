#include "graph/operations.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "model/callback.h"

namespace mixwell::graph {
namespace {

using distributions::Family;

bool all_constant(std::span<const Real> operands) {
  return std::all_of(operands.begin(), operands.end(), [](Real x) { return x.is_constant(); });
}

[[noreturn]] void reject_arguments(Op op, std::span<const Real> operands) {
  std::string values;
  for (std::size_t k = op.kind == OpKind::kDraw ? 1 : 0; k < operands.size(); ++k) {
    values += concat(values.empty() ? "" : ", ", operands[k].stored());
  }
  if (op.kind == OpKind::kMath)
    reject(kMathFunctions[op.index].name, " is not defined at ", values);
  const Family& family = op.family();
  for (std::size_t k = 1; k < operands.size(); ++k) {
    if (family.domain(k).contains(operands[k].stored())) continue;
    reject("the argument ", family.signature.operands[k].name, " of ", family.signature.name,
           " is ", operands[k].stored(), ", but must be ", family.domain(k).description);
  }
  reject(family.signature.name, " is not defined at ", values);
}

double compute(Op op, bool rejects, std::span<const Real> operands) {
  distributions::Operands<double> values = {};
  double result = 0;
  Call call;
  call.n = 1;
  call.pointwise = &result;
  for (std::size_t k = 0; k < operands.size(); ++k) {
    values[k] = operands[k].stored();
    call.values[k] = &values[k];
  }
  const Elementwise run(op);
  run(call, Tracer::current().call().random);
  if (!std::isnan(result)) return result;
  if (rejects && met_invalid_argument(op, call, simd::linear_kernels()))
    reject_arguments(op, operands);
  return untagged(result);
}

Real record(Op op, bool rejects, std::span<const Real> operands, Line line) {
  Tracer& tracer = Tracer::current();
  const Real result = tracer.elementwise(op, rejects && tracer.guard.is_constant(), operands, line);
  if (!rejects || tracer.guard.is_constant()) return result;
  // Only the lanes whose branch is taken may reject.
  const Subsite subsite(tracer, line.number);
  Real valid = !apply("is_nan", {result});
  for (std::size_t k = 0; op.kind == OpKind::kMath && k < operands.size(); ++k) {
    valid = either(valid, apply("is_nan", {operands[k]}));
  }
  static_cast<void>(holds(valid));
  return result;
}

Real scaled(Real node, double factor, Line line) {
  Tracer& tracer = Tracer::current();
  const bool just_read = tracer.last_read != nullptr && Real(*tracer.last_read).same_as(factor);
  const Term term = {factor, node, just_read ? tracer.last_read : nullptr};
  return tracer.linear(0, {&term, 1}, false, line);
}

// a + sign * b, of which at least one is a node.
Real combined(Real a, double sign, Real b, Line line) {
  const std::array<Term, 2> terms = {{{1, a}, {sign, b}}};
  Tracer& tracer = Tracer::current();
  if (a.is_constant()) return tracer.linear(a.stored(), std::span(terms).last(1), false, line);
  if (b.is_constant())
    return tracer.linear(sign * b.stored(), std::span(terms).first(1), false, line);
  return tracer.linear(0, terms, false, line);
}

bool may_regroup(double factor) {
  return std::isfinite(factor) && Tracer::current().mode() == TraceMode::kDensity;
}

// Sums of constants times nodes are kept whole, to become rows of a matrix.
Real linear_dot(const Strided& coefficients, const Strided& nodes, Line line) {
  constexpr std::size_t kShortRow = 64;
  std::vector<Term> terms(nodes.size);
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const double* coefficient = coefficients.data + i * coefficients.stride;
    terms[i] = {*coefficient, nodes[i], coefficients.lasting ? coefficient : nullptr};
  }
  const bool row_of_a_matrix = coefficients.stride > 1;
  return Tracer::current().linear(0, terms, terms.size() > kShortRow && !row_of_a_matrix, line);
}

}  // namespace

Real apply(Math function, std::span<const Real> operands, Line line) {
  const bool rejects = kMathFunctions[function.index].rejects;
  if (all_constant(operands)) return compute(Op::of(function), rejects, operands);
  return record(Op::of(function), rejects, operands, line);
}

Real operator+(Placed a, Placed b) {
  if (a.real.is_constant() && b.real.is_constant()) return a.real.stored() + b.real.stored();
  return combined(a.real, 1, b.real, a.line);
}

Real operator-(Placed a, Placed b) {
  if (a.real.is_constant() && b.real.is_constant()) return a.real.stored() - b.real.stored();
  return combined(a.real, -1, b.real, a.line);
}

Real operator*(Placed a, Placed b) {
  if (a.real.is_constant()) {
    if (b.real.is_constant()) return a.real.stored() * b.real.stored();
    std::swap(a, b);
  }
  if (b.real.is_constant() && may_regroup(b.real.stored()))
    return scaled(a.real, b.real.stored(), a.line);
  return apply("multiply", {a.real, b.real}, a.line);
}

Real operator/(Placed a, Placed b) {
  if (!b.real.is_constant()) return apply("divide", {a.real, b.real}, a.line);
  if (a.real.is_constant()) return a.real.stored() / b.real.stored();
  const double factor = 1 / b.real.stored();
  if (may_regroup(factor) && std::isnormal(factor)) return scaled(a.real, factor, a.line);
  return apply("divide", {a.real, b.real}, a.line);
}

Real operator-(Placed a) {
  return a.real.is_constant() ? Real(-a.real.stored()) : scaled(a.real, -1, a.line);
}

Real operator<(Placed a, Placed b) {
  if (a.real.is_constant() && b.real.is_constant())
    return a.real.stored() < b.real.stored() ? 1 : 0;
  return apply("logical_lt", {a.real, b.real}, a.line);
}

Real operator<=(Placed a, Placed b) {
  if (a.real.is_constant() && b.real.is_constant())
    return a.real.stored() <= b.real.stored() ? 1 : 0;
  return apply("logical_lte", {a.real, b.real}, a.line);
}

Real operator!(Placed a) {
  return a.real.is_constant() ? Real(a.real.is(0) ? 1 : 0)
                              : apply("logical_negation", {a.real}, a.line);
}

Real both(Real a, Real b, Line line) {
  if (a.is(0) || b.is(0)) return 0;
  if (a.is_constant() && b.is_constant()) return 1;
  return apply("logical_and", {a, b}, line);
}

Real either(Real a, Real b, Line line) {
  const auto is_true = [](Real x) { return x.is_constant() && !x.is(0); };
  if (is_true(a) || is_true(b)) return 1;
  if (a.is(0) && b.is(0)) return 0;
  return apply("logical_or", {a, b}, line);
}

Real select(Real condition, Real if_true, Real if_false, Line line) {
  if (condition.is_constant()) return condition.is(0) ? if_false : if_true;
  if (if_true.same_as(if_false)) return if_true;
  return apply("select", {condition, if_true, if_false}, line);
}

Real pow(Real base, Real exponent, Line line) {
  return exponent.is(2) ? square(base, line) : apply("pow", {base, exponent}, line);
}

Real dot(const Strided& a, const Strided& b, Line line) {
  const bool constant_a = a.is_constant();
  const bool constant_b = b.is_constant();
  if (constant_a && constant_b) {
    double total = 0;
    for (std::size_t i = 0; i < a.size; ++i) total += a[i].stored() * b[i].stored();
    return total;
  }
  if (constant_a || constant_b) {
    const Strided& coefficients = constant_a ? a : b;
    bool finite = true;
    for (std::size_t i = 0; i < a.size; ++i)
      finite = finite && std::isfinite(coefficients[i].stored());
    if (finite) return linear_dot(coefficients, constant_a ? b : a, line);
  }
  // In a short product each position gets an instruction of its own, whose operands are then
  // regular.
  constexpr std::size_t kShortProduct = 8;
  std::vector<double> products(a.size);
  for (std::size_t i = 0; i < a.size; ++i) {
    const Subsite subsite(a.size <= kShortProduct ? i : 0);
    products[i] = (Placed(a[i], line) * Placed(b[i], line)).stored();
  }
  return sum({products.data(), products.size()}, line);
}

Real sum(const Strided& terms, Line line) {
  static constexpr double kOne = 1;
  return dot({&kOne, terms.size, 0}, terms, line);
}

Real apply(OpKind kind, const Family& family, std::span<const Real> operands, Line line) {
  const Op op = Op::of(kind, family);
  const Tracer& tracer = Tracer::current();
  const bool drawn_later = kind == OpKind::kDraw && tracer.mode() != TraceMode::kNumbers;
  if (!drawn_later && all_constant(operands)) return compute(op, true, operands);
  return record(op, true, operands, line);
}

std::vector<Real> apply(const std::shared_ptr<const Block>& block, std::span<const Real> inputs,
                        std::string_view refusal, bool pure) {
  Tracer& tracer = Tracer::current();
  std::vector<Real> outputs(block->outputs());
  if (tracer.mode() != TraceMode::kNumbers && !(pure && all_constant(inputs))) {
    const std::size_t instruction = tracer.block(block, inputs).instruction();
    for (std::size_t i = 0; i < outputs.size(); ++i) outputs[i] = Real::node(instruction, i);
    return outputs;
  }
  std::vector<double> memory(inputs.size() + outputs.size() + block->scratch_size());
  std::transform(inputs.begin(), inputs.end(), memory.begin(), [](Real x) { return x.stored(); });
  const std::span<double> out = std::span(memory).subspan(inputs.size(), outputs.size());
  const Block::Arrays arrays = {std::span(memory).first(inputs.size()), out,
                                out.data() + out.size()};
  if (!block->forward(arrays, false, tracer.call())) reject(refusal);
  std::transform(out.begin(), out.end(), outputs.begin(), untagged);
  return outputs;
}

bool holds(Real condition, Line line) {
  if (condition.is_constant()) return !condition.is(0);
  Tracer& tracer = Tracer::current();
  const std::array operands = {condition, tracer.guard};
  tracer.elementwise(Op::of("require"), true, operands, line);
  if (tracer.survivors) {
    const Real passes = either(condition, !tracer.guard);
    tracer.survivors = both(*tracer.survivors, passes);
  }
  return true;
}

}  // namespace mixwell::graph
