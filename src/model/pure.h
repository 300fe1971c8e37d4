#pragma once

#include <cstdint>

namespace mixwell {

// A flag of the library's own, on the log density of a model from text: it calls none of the user's
// functions and prints nothing, so it may be evaluated anywhere and nobody can tell.
inline constexpr std::uint32_t kPureDensity = 1U << 31;

}  // namespace mixwell
