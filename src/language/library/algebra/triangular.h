// Division by triangular matrices. Only the triangle is read.
#pragma once

#include "language/value.h"

namespace mixwell::language {

// Each row b of `rows` becomes the x for which lower x = b, or upper x = b. Rows, because that is
// how an array of vectors lies in memory.
Value solve_lower(const Value& lower, const Value& rows);
Value solve_upper(const Value& upper, const Value& rows);

}  // namespace mixwell::language
