#pragma once

#include "evaluation/workspace.h"
#include "model/model.h"
#include "support/error.h"

struct mw_model : mixwell::Model {
  mutable mixwell::Workspaces workspaces{};
};

namespace mixwell::api {

template <class Function>
Callback<Function> callback(Function function, void* user, uint32_t flags) {
  if ((flags & ~(MW_HAS_GRADIENT | MW_THREAD_SAFE)) != 0) {
    fail(MW_ERROR_ARGUMENT, "The flags are ", flags,
         ". They may combine only MW_HAS_GRADIENT and MW_THREAD_SAFE.");
  }
  return {function, user, flags};
}

}  // namespace mixwell::api
