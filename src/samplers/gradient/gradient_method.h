// NUTS or HMC, driven by their shared warm-up.
#pragma once

#include <memory>

#include "samplers/method.h"
#include "samplers/settings.h"

namespace mixwell {

std::unique_ptr<Method> make_gradient_method(const Settings& settings);

}  // namespace mixwell
