// The handle for a sampler.
#pragma once

#include <atomic>
#include <memory>

#include "api/barrier.h"
#include "samplers/sampler.h"

struct mw_sampler {
  std::unique_ptr<mixwell::Sampler> sampler;
  mutable std::atomic<bool> busy = false;
};

namespace mixwell::api {

// Runs `use` on the sampler, unless another call is inside it: a callback's, or another thread's.
template <class Use>
auto exclusively(const mw_sampler* handle, mw_error** err, Use use) {
  struct Visit {
    std::atomic<bool>& busy;
    ~Visit() { busy = false; }
  };
  return guarded(err, [&] {
    if (required(handle, "sampler").busy.exchange(true)) {
      fail(MW_ERROR_STATE, "The sampler is in the middle of another call. From a callback or ",
           "another thread, only mw_sampler_cancel may be used on it.");
    }
    const Visit visit{handle->busy};
    return use(*handle->sampler);
  });
}

}  // namespace mixwell::api
