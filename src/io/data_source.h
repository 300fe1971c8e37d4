#pragma once

#include <string_view>
#include <vector>

#include "io/array.h"

namespace mixwell::io {

// Reads "FILE", "name=FILE" or "name=FILE:COLUMNS".
std::vector<Array> read_source(std::string_view source);

}  // namespace mixwell::io
