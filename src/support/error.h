// The one exception type that the library throws. The C interface turns it into an mw_error.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "mixwell.h"
#include "support/text.h"

namespace mixwell {

class Error : public std::runtime_error {
 public:
  Error(std::int32_t code, const std::string& message) : std::runtime_error(message), code_(code) {}
  std::int32_t code() const { return code_; }

 private:
  std::int32_t code_;
};

// `code` is one of MW_ERROR_*. The message is whole sentences that name the cause and the cure.
template <class... Parts>
[[noreturn]] void fail(std::int32_t code, const Parts&... message) {
  throw Error(code, concat(message...));
}

}  // namespace mixwell
