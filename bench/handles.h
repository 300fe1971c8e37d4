// Handles that free themselves, and errors that end the benchmark.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "mixwell.h"

template <class T>
std::shared_ptr<T> owned(T* handle, void (*free)(T*)) {
  return {handle, free};
}

// Pass it where a call takes `err`.
class Checked {
 public:
  operator mw_error**() { return &error_; }
  ~Checked() {
    if (error_ == nullptr) return;
    std::fprintf(stderr, "%s\n", mw_error_message(error_));
    std::exit(EXIT_FAILURE);
  }

 private:
  mw_error* error_ = nullptr;
};
