// A user's function, and what one call to it is given.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "mixwell.h"
#include "support/random.h"

struct mw_call {
  std::size_t chain = 0;
  mw_random random;
  std::string message;
};

namespace mixwell {

template <class Function>
struct Callback {
  Function function = nullptr;
  void* user = nullptr;
  std::uint32_t flags = 0;

  explicit operator bool() const { return function != nullptr; }
  // A callback that is absent stands in nobody's way.
  bool allows(std::uint32_t flag) const { return function == nullptr || (flags & flag) != 0; }
};

// Thrown when a callback returns MW_ABORT. It ends a pull without being an error.
struct Aborted {
  std::string message;
};

[[noreturn]] void throw_status(mw_status status, std::string_view callback, const mw_call& call);

// True for MW_OK and false for MW_REJECT; anything else throws.
inline bool accepted(mw_status status, std::string_view callback, const mw_call& call) {
  if (status != MW_OK && status != MW_REJECT) throw_status(status, callback, call);
  return status == MW_OK;
}

}  // namespace mixwell
