// The Cholesky factorisation.
#pragma once

#include "language/library/algebra/operand.h"

namespace mixwell::language {

// The lower factor of a matrix that must be symmetric and positive definite.
Value cholesky_factor(const MatrixOperand& matrix);

// The sum of the logarithms of a factor's diagonal: half the log determinant of its product.
Real log_diagonal_sum(const Value& factor);

}  // namespace mixwell::language
