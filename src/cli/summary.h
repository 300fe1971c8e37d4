// The statistics and the warnings of draws, for people or as JSON.
#pragma once

#include <cstdint>
#include <optional>

#include "cli/request.h"

namespace mixwell::cli {

// What only the run that made the draws knows.
struct Effort {
  std::uint64_t gradients = 0;
  double seconds = 0;
};

void print_summary(const mw_draws* draws, Report report, std::optional<Effort> effort);

}  // namespace mixwell::cli
