// The eigenvalues and eigenvectors of symmetric matrices.
#pragma once

#include "language/library/algebra/operand.h"

namespace mixwell::language {

struct Spectrum {
  Value values;   // ascending
  Value vectors;  // as columns
};

Spectrum spectrum_of(const MatrixOperand& symmetric);

}  // namespace mixwell::language
