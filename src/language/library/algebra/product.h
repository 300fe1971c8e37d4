// Products of matrices.
#pragma once

#include "language/library/algebra/matrix.h"

namespace mixwell::language {

// Both have two sizes, and so has the result.
Value matrix_product(const Value& a, const Value& b);
// The same where the result is known to be symmetric, which it then is exactly.
Value symmetric_product(const Value& a, const Value& b);
// a a'
Value times_own_transpose(const Value& a);

}  // namespace mixwell::language
