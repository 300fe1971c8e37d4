// What the commands share that make one chain in one call, and so have nothing to resume.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/chain_files.h"
#include "cli/interrupt.h"
#include "cli/progress_bar.h"
#include "cli/request.h"
#include "cli/summary.h"

namespace mixwell::cli {

class SingleRun {
 public:
  // Loads the model, and fails unless the file can be written. `method` is in its default name.
  SingleRun(const Request& request, const std::string& method, bool writes_file);

  const mw_model* model() const { return model_.get(); }
  const mw_options* options() const { return options_.get(); }
  std::int64_t seed() const { return seed_; }
  std::size_t count() const { return request_.draws.value_or(MW_DEFAULT_DRAWS); }

  // Throws after Ctrl-C or SIGTERM.
  static void end_if_interrupted();

  // Writes the file, and returns the draws.
  Draws write(Draws draws) const;
  Outcome outcome(const std::string& action, double evaluations) const;

 private:
  Clock::time_point start_ = Clock::now();
  const Request& request_;
  Options options_;
  std::int64_t seed_;
  Model model_;
  std::optional<ChainFiles> file_;
  std::optional<Interrupts> interrupts_;
};

}  // namespace mixwell::cli
