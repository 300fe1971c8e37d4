// Memory for evaluating a model outside a sampler, kept so that repeated calls allocate nothing.
#pragma once

#include <cstddef>
#include <deque>
#include <mutex>

#include "model/invoker.h"
#include "support/vector.h"

namespace mixwell {

struct Workspace {
  explicit Workspace(std::size_t index) : invoker(index) {}

  Invoker invoker;
  Vector values;
  Vector gradient;
  Vector prior_gradient;
  Vector scratch;
  bool lent = false;
};

// One model's workspaces: as many as were ever in use at once. A callback sees its workspace's
// index as the chain's, so no two calls that overlap have the same.
class Workspaces {
 public:
  // The use of the first idle workspace, sized for the model. Waits its turn if the model's
  // callbacks are not thread-safe.
  class Loan {
   public:
    Loan(Workspaces& pool, const Model& model);
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan();

    Workspace& operator*() const { return *workspace_; }

   private:
    Workspaces& pool_;
    std::unique_lock<std::recursive_mutex> turn_;
    Workspace* workspace_;
  };

 private:
  std::recursive_mutex turns_;  // a callback may itself evaluate the model
  std::mutex mutex_;
  std::deque<Workspace> all_;
};

}  // namespace mixwell
