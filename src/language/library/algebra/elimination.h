// Gaussian elimination with partial pivoting, for square matrices of any kind.
#pragma once

#include "language/value.h"

namespace mixwell::language {

// Each row b of `rows` becomes the x for which square x = b.
Value solve_general(const Value& square, const Value& rows);

Real determinant_of(const Value& square);
// Of its absolute value.
Real log_determinant_of(const Value& square);

}  // namespace mixwell::language
