#include "samplers/chains/batch.h"

#include <limits>

namespace mixwell {

void Batch::add(const Density& density) {
  points_.insert(points_.end(), density.values().begin(), density.values().end());
  wants_gradient_ = wants_gradient_ || density.wants_gradient();
  ++count_;
}

void Batch::evaluate(std::uint64_t evaluations, const Tell& tell) {
  if (count_ == 0) return;
  const std::size_t size = model_.space->size();
  lps_.assign(count_, std::numeric_limits<double>::quiet_NaN());
  gradients_.assign(points_.size(), 0);
  mw_call call;
  // Chains and paths are numbered from 1, so this stream is none of theirs.
  call.random = mw_random({settings_.seed, 0, Purpose::kCallback, evaluations});
  const mw_status status =
      model_.batch.function(model_.batch.user, points_.data(), size, count_, lps_.data(),
                            wants_gradient_ ? gradients_.data() : nullptr, &call);
  points_.clear();
  count_ = 0;
  wants_gradient_ = false;
  if (!accepted(status, "log density", call)) {
    lps_.assign(lps_.size(), -std::numeric_limits<double>::infinity());
  }
  for (std::size_t i = 0; i < lps_.size(); ++i) tell(i, lps_[i], gradients_.data() + i * size);
}

bool Batch::answer(std::span<const std::unique_ptr<Chain>> chains) {
  waiting_.clear();
  std::uint64_t evaluations = 0;
  for (const auto& chain : chains) {
    evaluations += chain->tally().evaluations;
    if (!chain->asking() || chain->reached_goal()) continue;
    waiting_.push_back(chain.get());
    add(chain->density());
  }
  evaluate(evaluations, [&](std::size_t i, double lp, const double* gradient) {
    waiting_[i]->tell(lp, gradient);
  });
  return !waiting_.empty();
}

}  // namespace mixwell
