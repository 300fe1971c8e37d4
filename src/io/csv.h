// CSV as people and spreadsheets save it. What is ambiguous is refused, never guessed.
#pragma once

#include <string_view>
#include <vector>

#include "io/array.h"

namespace mixwell::io {

// A vector for each column that has a header.
std::vector<Array> read_csv(std::string_view text, std::string_view origin);

// A vector or a matrix from a list of headers and column numbers, or from all columns if it is "".
Array read_columns(std::string_view name, std::string_view columns, std::string_view text,
                   std::string_view origin);

}  // namespace mixwell::io
