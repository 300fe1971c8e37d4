// Numbers in text, correctly rounded and whatever the host's locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mixwell::io {

// All of `text` as a number with the decimal mark '.' or ','. NaN and infinities count.
std::optional<double> parse_number(std::string_view text, char mark = '.');

// The same as a spreadsheet may show it: also TRUE, FALSE and thousands in groups.
std::optional<double> parse_cell(std::string_view text, char mark);

// Empty, or a word such as NA.
bool means_missing(std::string_view text);

// Ends a sentence about a value that could not be read: "is NA. Missing values ..."
std::string not_a_number(std::string_view text);

}  // namespace mixwell::io
