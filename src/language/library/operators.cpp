#include "language/library/operators.h"

#include <array>
#include <cmath>

#include "language/library/algebra/product.h"
#include "language/library/function.h"

namespace mixwell::language {
namespace {

using syntax::Element;
using syntax::Operator;

Real in_int_range(Real result) {
  if (result.is_constant() && !(result.stored() >= -0x1p31 && result.stored() < 0x1p31)) {
    fault("integer arithmetic overflows: ", result.stored(), " does not fit in 32 bits. Use reals");
  }
  return result.is(0) ? 0 : result;  // ints have no -0
}

Real truncated_quotient(Real a, Real b) {
  if (!graph::holds(!!b)) graph::reject("an integer is divided by zero");
  if (a.is_constant() && b.is_constant()) return std::trunc(a.stored() / b.stored());
  return graph::apply("trunc", {graph::apply("divide", {a, b})});
}

Real equal(Real a, Real b) {
  return a.is_constant() && b.is_constant() ? Real(a.is(b.stored()))
                                            : graph::apply("logical_eq", {a, b});
}

Real arithmetic(Operator op, Real a, Real b, bool integer) {
  using enum Operator;
  switch (op) {
    case kAdd: return a + b;
    case kSubtract: return a - b;
    case kMultiply:
    case kEltMultiply: return a * b;
    case kDivide:
    case kEltDivide:
    case kIntDivide: return integer ? truncated_quotient(a, b) : a / b;
    case kModulus: return a - b * truncated_quotient(a, b);
    case kPower:
    case kEltPower: return graph::pow(a, b);
    case kLess: return a < b;
    case kLessEqual: return a <= b;
    case kGreater: return a > b;
    case kGreaterEqual: return a >= b;
    case kEqual: return equal(a, b);
    case kNotEqual: return !equal(a, b);
    case kMinus: return -a;
    case kNot: return !a;
    default: return a;
  }
}

template <Operator op>
Value each(const Arguments& arguments) {
  const Value& a = arguments[0];
  const Value& b = arguments.values.back();
  const bool integer = arguments.result.element == Element::kInt;
  const graph::Strided data = (a.strided().lasting ? a : b).strided();
  graph::Tracer& tracer = graph::Tracer::current();
  return generate(common_sizes(arguments.values, arguments.name), [&](std::size_t i) {
    if (data.lasting) tracer.last_read = data.data + i * data.stride;
    return operate(op, a[i], b[i], integer);
  });
}

Value multiply(const Arguments& arguments) {
  if (arguments[0].rank() == 0 || arguments[1].rank() == 0)
    return each<Operator::kMultiply>(arguments);
  const Value a = as_matrix(arguments[0], arguments.types[0]);
  return as_result(matrix_product(a, as_matrix(arguments[1], arguments.types[1])), arguments);
}

Value transpose(const Arguments& arguments) {
  return arguments[0].rank() == 1 ? arguments[0] : transposed(arguments[0]);
}

#define MIXWELL_LIKE_WITH_LIKE                                                                    \
  "int(int, int); real(real, real); vector(vector, vector); row_vector(row_vector, row_vector); " \
  "matrix(matrix, matrix)"
#define MIXWELL_WITH_SCALAR \
  "vector(vector, real); row_vector(row_vector, real); matrix(matrix, real)"
#define MIXWELL_SCALAR_WITH \
  "vector(real, vector); row_vector(real, row_vector); matrix(real, matrix)"
constexpr std::string_view kElementwise =
    MIXWELL_LIKE_WITH_LIKE "; " MIXWELL_WITH_SCALAR "; " MIXWELL_SCALAR_WITH;
constexpr std::string_view kComparison = "int(real, real)";

constexpr auto kFunctions = std::to_array<Function>({
    {"add", kElementwise, each<Operator::kAdd>},
    {"subtract", kElementwise, each<Operator::kSubtract>},
    {"multiply",
     "int(int, int); real(real, real); real(row_vector, vector); matrix(vector, row_vector); "
     "vector(matrix, vector); row_vector(row_vector, matrix); matrix(matrix, "
     "matrix); " MIXWELL_WITH_SCALAR "; " MIXWELL_SCALAR_WITH,
     multiply},
    {"divide", "int(int, int); real(real, real); " MIXWELL_WITH_SCALAR, each<Operator::kDivide>},
    {"int_divide", "int(int, int)", each<Operator::kIntDivide>},
    {"modulus", "int(int, int)", each<Operator::kModulus>},
    {"elt_multiply", MIXWELL_LIKE_WITH_LIKE, each<Operator::kEltMultiply>},
    {"elt_divide", kElementwise, each<Operator::kEltDivide>},
    {"pow", "elementwise(any, any)", each<Operator::kPower>},
    {"logical_lt", kComparison, each<Operator::kLess>},
    {"logical_lte", kComparison, each<Operator::kLessEqual>},
    {"logical_gt", kComparison, each<Operator::kGreater>},
    {"logical_gte", kComparison, each<Operator::kGreaterEqual>},
    {"logical_eq", kComparison, each<Operator::kEqual>},
    {"logical_neq", kComparison, each<Operator::kNotEqual>},
    {"logical_negation", "int(real)", each<Operator::kNot>},
    {"minus", "T(T)", each<Operator::kMinus>},
    {"plus", "T(T)", each<Operator::kPlus>},
    {"transpose", "row_vector(vector); vector(row_vector); matrix(matrix)", transpose},
});

}  // namespace

Real operate(Operator op, Real a, Real b, bool integer) {
  const Real result = arithmetic(op, a, b, integer);
  return integer ? in_int_range(result) : result;
}

std::span<const Function> operator_functions() { return kFunctions; }

}  // namespace mixwell::language
