// Functions of all of a container's elements.
#pragma once

#include "language/value.h"

namespace mixwell::language {

// -inf for no elements.
Real log_sum_exp(const Value& x);
Value softmax(const Value& x);
Value cumulative_sum(const Value& x);

}  // namespace mixwell::language
