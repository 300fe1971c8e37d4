// Single random numbers, from which random vectors and matrices are built.
#pragma once

#include "language/value.h"

namespace mixwell::language {

Real standard_normal_draw();
Real chi_square_draw(Real degrees);
Real symmetric_beta_draw(Real shape);

}  // namespace mixwell::language
