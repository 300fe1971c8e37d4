// Distributions over ordered categories: a latent variable falls between two cutpoints.
#pragma once

#include <string_view>

#include "language/value.h"

namespace mixwell::language {

// The sum over the outcomes y and their locations eta, either of which may be a scalar.
Real ordered_logistic(const Value& y, const Value& eta, const Value& cutpoints,
                      std::string_view function);

}  // namespace mixwell::language
