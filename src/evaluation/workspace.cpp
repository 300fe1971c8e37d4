#include "evaluation/workspace.h"

#include <algorithm>

namespace mixwell {

Workspaces::Loan::Loan(Workspaces& pool, const Model& model)
    : pool_(pool), turn_(pool.turns_, std::defer_lock) {
  if (!model.thread_safe()) turn_.lock();
  const std::lock_guard lock(pool.mutex_);
  const auto idle = std::find_if(pool.all_.begin(), pool.all_.end(),
                                 [](const Workspace& workspace) { return !workspace.lent; });
  workspace_ = idle != pool.all_.end() ? &*idle : &pool.all_.emplace_back(pool.all_.size());
  workspace_->values.resize(model.space->size());
  workspace_->gradient.resize(model.space->size());
  workspace_->prior_gradient.resize(model.prior ? model.space->size() : 0);
  workspace_->scratch.resize(model.space->scratch_size());
  workspace_->lent = true;
}

Workspaces::Loan::~Loan() {
  const std::lock_guard lock(pool_.mutex_);
  workspace_->lent = false;
}

}  // namespace mixwell
