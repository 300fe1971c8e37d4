// How errors speak of an operand's elements.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "distributions/family.h"
#include "support/text.h"

namespace mixwell::distributions {

// "counts[61] is 0", or "sigma is -1" for a scalar.
inline std::string element_is(const Call& call, std::size_t operand, std::string_view name,
                              std::size_t i) {
  return concat(name, has(call.varying, operand) ? concat("[", i + 1, "]") : "", " is ",
                call.value(operand, i));
}

inline std::string outside_domain(const Family& family, const Call& call, std::size_t operand,
                                  std::string_view name, std::size_t i) {
  return concat(element_is(call, operand, name, i), ", but under ", family.signature.name,
                " it must be ", family.domain(operand).description,
                operand == 0 ? ". Correct or drop it, or choose another family." : ".");
}

}  // namespace mixwell::distributions
