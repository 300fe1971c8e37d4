#pragma once

#include <string>

#include "mixwell.h"

namespace mixwell::cli {

// A row of statistics and a small histogram for each element: for the first few of each variable,
// or for all.
std::string table_of(const mw_draws* draws, bool all);

}  // namespace mixwell::cli
