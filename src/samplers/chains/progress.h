// Reports a pull's progress. It keeps its own copy of each chain's counts, since a chain may be
// running on another thread.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "mixwell.h"
#include "model/callback.h"
#include "samplers/chains/chain.h"

namespace mixwell {

class Progress {
 public:
  Progress(Callback<mw_progress_fn> callback, double interval,
           std::span<const std::unique_ptr<Chain>> chains, std::size_t draws);

  void note(std::size_t index, const Chain& chain);

  bool due() const;
  bool cancelled() const { return cancelled_; }
  // Both return false if the callback cancels. The lock guards the counts, and is let go meanwhile.
  bool report_if_due(std::unique_lock<std::mutex>& lock);
  bool report() const { return !callback_ || send(summary()); }

 private:
  struct Counts {
    std::int32_t phase = MW_PHASE_START;
    std::uint64_t warmup_done = 0;
    std::uint64_t warmup_planned = 0;
    std::uint64_t draws = 0;
  };
  struct Summary {
    std::int32_t phase = MW_PHASE_SAMPLING;
    std::uint64_t done = 0;
    std::uint64_t total = 0;
  };

  Summary summary() const;
  bool send(const Summary& summary) const;

  Callback<mw_progress_fn> callback_;
  double interval_;
  std::size_t draws_;
  std::vector<Counts> counts_;
  std::optional<std::chrono::steady_clock::time_point> last_report_;
  bool cancelled_ = false;
};

}  // namespace mixwell
