// The statistics and the warnings of draws, for people or as JSON.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "cli/request.h"

namespace mixwell::cli {

struct Effort {
  std::uint64_t gradients = 0;
  double seconds = 0;
};

// What only the run that made the draws knows.
struct Outcome {
  std::string heading;  // whole lines, for people
  std::optional<Effort> effort;
  std::vector<std::pair<const char*, std::variant<double, const char*>>> facts;  // for JSON
};

// "Sampled by nuts with seed 1 into m_1.csv to m_4.csv." There may be no files.
std::string describe_run(const std::string& action, std::int64_t seed, const std::string& files);

void print_summary(const mw_draws* draws, Format format, const Outcome& outcome);
// For the one draw that mw_model_optimize returns.
void print_mode(const mw_draws* draws, Format format, const Outcome& outcome);

std::vector<std::string> warnings_of(const mw_draws* draws);
void print_warning(const std::string& warning);

}  // namespace mixwell::cli
