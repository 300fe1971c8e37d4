// CmdStan's JSON: one object whose members are numbers or nested lists of numbers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/array.h"

namespace mixwell::io {

// Fails only on broken syntax. A member that is no array of numbers comes back with a fault.
std::vector<Array> read_json(std::string text, std::string_view origin);

}  // namespace mixwell::io
