// Text for people. Results go to stdout, and everything else to stderr.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mixwell::cli {

void print(std::string_view result);

// A line on stderr, from the command and from the model. Both are safe from any thread.
void tell(const std::string& message);
void echo(const char* line);

// Replaces the line of progress, if stderr is a terminal. The next message erases it.
void show_status(std::string_view status);

// Lines of at most 80 columns. All start with the indent, unless the first has its own start.
std::string wrapped(std::string_view text, std::string_view indent, std::string_view start = "");

// Rows of cells under one another: the first of each to the left, and the others to the right.
using Rows = std::vector<std::vector<std::string>>;
std::string aligned(const Rows& rows);

// With this many significant digits.
std::string rounded(double value, int digits);

// "1 chain", "4 chains"
std::string counted(std::size_t count, const std::string& noun);

}  // namespace mixwell::cli
