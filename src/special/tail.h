// The two sides of a distribution.
#pragma once

#include <cstdint>

namespace mixwell::special {

// P(Y <= y) and P(Y > y).
enum class Tail : std::uint8_t { kLower, kUpper };

constexpr Tail opposite(Tail tail) { return tail == Tail::kLower ? Tail::kUpper : Tail::kLower; }

}  // namespace mixwell::special
