// What the command line asks for.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "cli/options.h"

namespace mixwell::cli {

enum class Format { kTable, kFullTable, kJson, kNone };

// When to stop sampling, as mw_sampler_pull_until takes it.
struct Until {
  double ess = 0;
  double rhat = 0;
  double seconds = 0;
};

// What an HTML report shows. Any may be empty.
struct PageRequest {
  std::string path;
  std::string title;
  std::string variables;
  std::string predictive;
  std::string observed;
};

struct Request {
  int (*command)(const Request&) = nullptr;  // returns the exit status

  std::string model;
  std::vector<std::string> data;
  OptionTexts options;
  std::optional<std::size_t> draws;
  std::vector<std::string> inits;
  std::string output;
  Format format = Format::kTable;
  PageRequest page;

  // sample
  std::optional<Until> until;
  std::string warm_start_output;
  bool resume = false;
  double checkpoint_interval = 60;

  // direct
  std::string envelope;
  double log_scale = 0;

  // density
  std::string points;

  // summary, report and loo
  std::vector<std::string> files;
  std::vector<std::vector<std::string>> rivals;
  std::string log_likelihood = "log_lik";
};

// Has no command if the arguments asked for help or the version, which is then printed.
Request parse_arguments(int count, const char* const* arguments);

}  // namespace mixwell::cli
