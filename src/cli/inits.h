#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "mixwell.h"

namespace mixwell::cli {

// Sets starting values from one file for all chains, or from one for each.
void set_inits(mw_options* options, const mw_model* model, const std::vector<std::string>& files,
               std::size_t chains);

}  // namespace mixwell::cli
