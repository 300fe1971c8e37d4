#include "samplers/chains/batch.h"

#include <cstdint>
#include <limits>

namespace mixwell {

bool Batch::answer(std::span<const std::unique_ptr<Chain>> chains) {
  waiting_.clear();
  points_.clear();
  bool wants_gradient = false;
  std::uint64_t evaluations = 0;
  for (const auto& chain : chains) {
    evaluations += chain->tally().evaluations;
    if (!chain->asking() || chain->reached_goal()) continue;
    waiting_.push_back(chain.get());
    const std::span<const double> values = chain->density().values();
    points_.insert(points_.end(), values.begin(), values.end());
    wants_gradient = wants_gradient || chain->density().wants_gradient();
  }
  if (waiting_.empty()) return false;

  const std::size_t size = model_.space->size();
  lps_.assign(waiting_.size(), std::numeric_limits<double>::quiet_NaN());
  gradients_.assign(points_.size(), 0);
  mw_call call;
  // Chains are numbered from 1, so this stream is none of theirs.
  call.random = mw_random({settings_.seed, 0, Purpose::kCallback, evaluations});
  const mw_status status =
      model_.batch.function(model_.batch.user, points_.data(), size, waiting_.size(), lps_.data(),
                            wants_gradient ? gradients_.data() : nullptr, &call);
  if (!accepted(status, "log density", call)) {
    lps_.assign(waiting_.size(), -std::numeric_limits<double>::infinity());
  }
  for (std::size_t i = 0; i < waiting_.size(); ++i) {
    waiting_[i]->tell(lps_[i], gradients_.data() + i * size);
  }
  return true;
}

}  // namespace mixwell
