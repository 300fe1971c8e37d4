// A sampler on its way to a number of draws, begun afresh or resumed, and its checkpoints.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/checkpoint.h"
#include "cli/portions.h"
#include "cli/progress_bar.h"
#include "cli/request.h"
#include "cli/summary.h"

namespace mixwell::cli {

class Run {
 public:
  Run(const Request& request, std::string checkpoint_path);

  // Pulls until the goal, an interrupt or the model's abort. Returns whether it was the goal.
  bool advance();

  void save();
  // Whether this run has written or read the checkpoint.
  bool has_checkpoint() const { return has_checkpoint_; }

  mw_sampler* sampler() const { return sampler_.get(); }
  Portions& portions() { return portions_; }
  std::uint64_t goal() const { return state_.goal; }
  Effort effort() const;

 private:
  std::optional<Checkpoint> open_checkpoint();
  mw_status on_progress(std::int32_t phase, std::uint64_t done, std::uint64_t total);
  bool checkpoint_is_due() const;
  void add_time();

  Clock::time_point timed_until_ = Clock::now();
  const Request& request_;
  std::string checkpoint_path_;
  bool has_checkpoint_ = false;
  RunState state_;
  Sampler sampler_;
  Portions portions_;

  std::optional<ProgressBar> bar_;
  Clock::time_point saved_at_ = Clock::now();
  double seconds_to_save_ = 0;
};

}  // namespace mixwell::cli
