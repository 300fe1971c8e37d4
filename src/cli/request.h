// What the command line asks for.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "cli/options.h"

namespace mixwell::cli {

constexpr std::size_t kDefaultDraws = 1000;

enum class Report { kTable, kFullTable, kJson, kNone };

struct Request {
  int (*command)(const Request&) = nullptr;  // returns the exit status

  std::string model;
  std::vector<std::string> data;
  Report report = Report::kTable;

  // sample
  OptionTexts options;
  std::optional<std::size_t> draws;
  std::vector<std::string> inits;
  std::string output;
  std::string warm_start_output;
  bool resume = false;
  double checkpoint_interval = 60;

  // density
  std::string points;

  // summary
  std::vector<std::string> files;
};

// Has no command if the arguments asked for help or the version, which is then printed.
Request parse_arguments(int count, const char* const* arguments);

}  // namespace mixwell::cli
