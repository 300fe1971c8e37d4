// How the command ends when it cannot do what was asked.
#pragma once

#include <stdexcept>
#include <string>

namespace mixwell::cli {

constexpr int kBadRun = 1;  // the model, the data or the run
constexpr int kBadUsage = 2;

struct Failure : std::runtime_error {
  explicit Failure(const std::string& message, int exit_status = kBadRun)
      : std::runtime_error(message), status(exit_status) {}
  int status;
};

}  // namespace mixwell::cli
