// Slice sampling of one coordinate after another, by doubling and shrinkage (Neal, "Slice
// sampling", 2003). A width that is wrong by a factor f costs about log f more evaluations and no
// mixing, so warm-up only saves time.
#pragma once

#include <memory>

#include "samplers/method.h"

namespace mixwell {

std::unique_ptr<Method> make_slice_method(const Settings& settings);

}  // namespace mixwell
