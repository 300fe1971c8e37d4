#include "samplers/chains/progress.h"

#include <algorithm>

namespace mixwell {

Progress::Progress(Callback<mw_progress_fn> callback, double interval,
                   std::span<const std::unique_ptr<Chain>> chains, std::size_t draws)
    : callback_(callback),
      interval_(interval),
      draws_(draws),
      counts_(callback ? chains.size() : 0) {
  for (std::size_t k = 0; k < counts_.size(); ++k) note(k, *chains[k]);
}

void Progress::note(std::size_t index, const Chain& chain) {
  if (!callback_ || !chain.started()) return;
  counts_[index] = {chain.warmed_up() ? MW_PHASE_SAMPLING : MW_PHASE_WARMUP,
                    chain.warmup_iterations(), chain.method().planned_warmup(),
                    std::min(chain.recorder().ready(), draws_)};
}

bool Progress::due() const {
  if (!callback_ || !last_report_) return static_cast<bool>(callback_);
  const std::chrono::duration<double> since = std::chrono::steady_clock::now() - *last_report_;
  return since.count() >= interval_;
}

bool Progress::report_if_due(std::unique_lock<std::mutex>& lock) {
  if (!due()) return true;
  last_report_ = std::chrono::steady_clock::now();
  const Summary current = summary();
  lock.unlock();
  const bool go_on = send(current);
  lock.lock();
  cancelled_ = cancelled_ || !go_on;
  return go_on;
}

// The phase is the hindmost chain's.
Progress::Summary Progress::summary() const {
  Summary result;
  if (draws_ == 0) result.phase = MW_PHASE_WARMUP;
  for (const Counts& counts : counts_) result.phase = std::min(result.phase, counts.phase);
  for (const Counts& counts : counts_) {
    if (result.phase == MW_PHASE_START) {
      result.done += counts.phase == MW_PHASE_START ? 0 : 1;
      result.total += 1;
    } else {
      const bool warmup = result.phase == MW_PHASE_WARMUP;
      result.done += warmup ? counts.warmup_done : counts.draws;
      result.total += warmup ? counts.warmup_planned : draws_;
    }
  }
  return result;
}

bool Progress::send(const Summary& summary) const {
  return callback_.function(callback_.user, summary.phase, summary.done, summary.total) != MW_ABORT;
}

}  // namespace mixwell
