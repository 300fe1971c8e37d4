// Helpers for tests of declarations and parameter spaces.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "model/parameter_space.h"
#include "support/error.h"

namespace mixwell::spaces {

using Values = std::vector<double>;

inline constexpr double kInf = std::numeric_limits<double>::infinity();
inline constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

inline ParameterSpace space_of(std::string_view text) {
  return ParameterSpace(parse_declarations(text, Declares::kParameters));
}

// The outputs of constrain. Arrays start as NaN, to expose any read of what was never written.
struct Point {
  Point(const ParameterSpace& space, const Values& u)
      : x(space.size(), kNan),
        scratch(space.scratch_size(), kNan),
        log_jacobian(space.constrain(u, x, scratch)) {}

  Values x;
  Values scratch;
  double log_jacobian;
};

template <class Call>
std::string failure_of(std::int32_t code, Call call) {
  try {
    call();
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), code);
    return error.what();
  }
  return "no failure";
}

}  // namespace mixwell::spaces
