// Checks of a function's arguments, whose messages name the function and the argument.
#pragma once

#include <cstddef>
#include <string_view>

#include "distributions/signature.h"
#include "language/value.h"

namespace mixwell::language {

struct ArgumentName {
  std::string_view function;
  std::string_view argument;
};

// These reject.
void require_in(const distributions::Domain& domain, const Value& value, ArgumentName name,
                graph::Line line = graph::Line::here());
void require_simplex(const Value& value, ArgumentName name);
// The position, from 0, of a known outcome that must be one of 1, ..., count.
std::size_t category(Real outcome, std::size_t count, std::string_view function);

// These fault.
void require_elements(const Value& value, std::string_view function);
// The position, from 0, of a run of `count` from the known index `first`, in a range of `size`.
std::size_t run_start(Real first, std::size_t count, std::size_t size, std::string_view function);

}  // namespace mixwell::language
