// Stan's operators.
#pragma once

#include "language/syntax/ast.h"
#include "language/value.h"

namespace mixwell::language {

// On scalars. With `integer`, division truncates and a result beyond 32 bits is a fault.
Real operate(syntax::Operator op, Real a, Real b, bool integer);

}  // namespace mixwell::language
