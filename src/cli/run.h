// A sampler on its way to a number of draws or to targets, begun afresh or resumed, and its
// checkpoints.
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

  // Empty draws with the columns that the run will have.
  Draws no_draws() const;

  // Pulls until the run's end, an interrupt or the model's abort. Returns whether it was the end.
  bool advance();

  void save();
  // Moves any draws that a run with targets has left in the sampler to the portions. It can then no
  // longer be saved.
  void give_up();
  // Whether this run has written or read the checkpoint.
  bool has_checkpoint() const { return has_checkpoint_; }

  mw_sampler* sampler() const { return sampler_.get(); }
  Portions& portions() { return portions_; }
  std::uint64_t goal() const { return state_.goal; }
  bool has_targets() const { return state_.has_targets != 0; }
  Effort effort() const;

 private:
  std::optional<Checkpoint> open_checkpoint();
  void settle_goal(bool resumed);
  bool pull_to_goal();
  bool pull_to_targets();
  bool should_pause(std::int32_t phase, bool is_busy);
  mw_status on_progress(std::int32_t phase, std::uint64_t done, std::uint64_t total);
  bool checkpoint_is_due() const;
  void add_time();

  Clock::time_point start_ = Clock::now();
  Clock::time_point timed_until_ = start_;
  const Request& request_;
  std::string checkpoint_path_;
  bool has_checkpoint_ = false;
  RunState state_;
  Model model_;
  Sampler sampler_;
  Portions portions_;

  std::optional<ProgressBar> bar_;
  Clock::time_point saved_at_ = Clock::now();
  double seconds_to_save_ = 0;
  bool was_busy_ = false;  // whether this pull to targets has gone past the draws that it found
};

}  // namespace mixwell::cli
