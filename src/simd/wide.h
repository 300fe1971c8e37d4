// The scalar type of the slow paths.
#pragma once

#include <limits>

namespace mixwell::simd {

// On x86-64 and on Arm under Linux: at least 64 bits of mantissa and exponents to 16383.
using Wide = long double;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

}  // namespace mixwell::simd
