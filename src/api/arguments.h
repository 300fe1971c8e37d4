// The checks on the parallel arrays in which likelihoods and generators take their arguments.
#pragma once

#include <cstddef>
#include <string_view>

#include "api/barrier.h"
#include "distributions/arguments.h"
#include "distributions/family.h"

namespace mixwell::api {

[[noreturn, gnu::cold]] inline void fail_argument(std::string_view name, std::size_t size,
                                                  std::size_t n) {
  if (size == 1 || size == n) fail(MW_ERROR_ARGUMENT, "The values of ", name, " are NULL.");
  fail(MW_ERROR_ARGUMENT, "There are ", size, " values of ", name,
       ". Give one value, or one for each of the ", counted(n, "element"), ".");
}

// Each of `count` arguments has 1 or n values. name_of(index) is what messages call it.
template <class Name>
void check(const distributions::Arguments& arguments, std::size_t count, std::size_t n,
           Name name_of) {
  required_array(arguments.values, count, "args");
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t size = arguments.size(index);
    if ((size != 1 && size != n) || (arguments.values[index] == nullptr && size > 0)) {
      fail_argument(name_of(index), size, n);
    }
  }
}

// For a family's operands from `first` on.
inline void check(const distributions::Arguments& arguments, const distributions::Family& family,
                  std::size_t first, std::size_t n) {
  check(arguments, family.operand_count - first, n,
        [&](std::size_t index) { return family.signature.operands[first + index].name; });
}

inline const distributions::Family& required_family(const char* name) {
  return distributions::family_named(required_text(name, "family"));
}

}  // namespace mixwell::api
