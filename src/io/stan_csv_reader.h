// Chains from Stan CSV, without their saved warm-up.
#pragma once

#include <span>
#include <string_view>

#include "draws/draws.h"

namespace mixwell::io {

Draws read_stan_csv(std::string_view text, std::string_view origin);

// One chain from each file. Fails unless they belong together.
Draws read_stan_csv_files(std::span<const char* const> paths);

}  // namespace mixwell::io
