// Declared constraints on data and on computed values. A broken one is a Rejection.
#pragma once

#include <cstdint>
#include <string_view>

#include "language/syntax/ast.h"
#include "language/value.h"
#include "model/declaration.h"

namespace mixwell::language {

// The declaration with these sizes, and no range. Faults if its type cannot have them.
Declaration with_sizes(const syntax::Declaration& declaration, const Sizes& sizes);

enum class Bound : std::uint8_t { kLower, kUpper };

// `bounds` is a scalar, or has the value's sizes.
void require_bound(std::string_view name, const Value& value, Bound side, const Value& bounds);

// For a simplex, a covariance matrix and their like, or an array of them.
void require_structure(const Declaration& declaration, const Value& value);

}  // namespace mixwell::language
