// The bounds, offsets and multipliers of a program's parameters.
#pragma once

#include <vector>

#include "language/bound_program.h"
#include "model/declaration.h"

namespace mixwell::language {

struct RangedParameters {
  std::vector<Declaration> declarations;  // must not outlive the bound program
  bool lacks_gradient = false;
};

RangedParameters ranged_parameters(const BoundProgram& bound);

}  // namespace mixwell::language
