// CmdStan's JSON: one object whose members are numbers or nested lists of numbers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/array.h"

namespace mixwell::io {

// Fails only on broken syntax. A member that is no array of numbers comes back with a fault.
std::vector<Array> read_json(std::string text, std::string_view origin);

// One value, such as a bare list, under this name.
Array read_json_value(std::string_view name, std::string text, std::string_view origin);

}  // namespace mixwell::io
