// Whole numbers from one bound to the other, inclusive. Each is its own coordinate.
#pragma once

#include <cstddef>
#include <memory>

#include "model/transforms/elementwise.h"

namespace mixwell {

// The largest size of a bound: hosts' integers have 32 bits.
inline constexpr double kLargestInteger = 2147483647;

std::unique_ptr<Transform> make_integers(const Range& range, std::size_t size);

}  // namespace mixwell
