// Division and multiplication by triangular matrices.
#pragma once

#include "language/value.h"

namespace mixwell::language {

// Each row b of `rows` becomes the x for which lower x = b, or upper x = b. Rows, because that is
// how an array of vectors lies in memory. Only the triangle is read.
Value solve_lower(const Value& lower, const Value& rows);
Value solve_upper(const Value& upper, const Value& rows);

// rows * lower, where there are zeros above the diagonal.
Value times_lower(const Value& rows, const Value& lower);

}  // namespace mixwell::language
