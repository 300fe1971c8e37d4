// Updates one integer after another, each in the way that suits the number of its values:
//   few    an exact draw from its conditional distribution, by enumeration;
//   more   a proposal from the conditionals that warm-up enumerated, which crosses between modes,
//          and then a slice within a window;
//   many   now and then a slice over the whole range, and always one within a window.
#pragma once

#include <array>
#include <memory>
#include <span>

#include "samplers/method.h"

namespace mixwell {

// The settings and the ranges must outlive it.
std::unique_ptr<Method> make_discrete_method(const Settings& settings,
                                             std::span<const Range> ranges);

// The log odds of the best lower and the best higher value against the one that an integer had, or
// -inf. Among many values only its neighbours count, if they were tried.
using Rivals = std::array<double, 2>;

// For each integer, in the last iteration of a method made by the above.
std::span<const Rivals> last_rivals(const Method& method);

}  // namespace mixwell
