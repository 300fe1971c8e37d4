// The matrix exponential.
#pragma once

#include "language/value.h"

namespace mixwell::language {

Value exponential_of(const Value& square);

}  // namespace mixwell::language
