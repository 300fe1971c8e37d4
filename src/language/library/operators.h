// Stan's operators.
#pragma once

#include "language/syntax/ast.h"
#include "language/value.h"

namespace mixwell::language {

// On scalars. With `integer`, division truncates and a result beyond 32 bits is a fault.
Real operate(syntax::Operator op, Real a, Real b, bool integer);

// A vector, row vector or scalar with two sizes.
Value as_matrix(const Value& value, syntax::Type type);
// The product of two matrices, of which a vector is one column. The result has two sizes.
Value matrix_product(const Value& a, const Value& b);
Value transposed(const Value& matrix);

}  // namespace mixwell::language
