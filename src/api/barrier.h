// What every C function shares: the exception barrier, argument checks, and the plainest handles.
#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <string_view>
#include <type_traits>

#include "mixwell.h"
#include "support/bytes.h"
#include "support/error.h"
#include "support/random.h"

struct mw_bytes {
  mixwell::Bytes bytes;
};

namespace mixwell::api {

// Stores the exception in flight in *err.
void report_current_exception(mw_error** err) noexcept;

// Runs `body` unless an error is pending. Without a result, returns NULL, 0 or NaN.
template <class Body>
auto guarded(mw_error** err, Body body) noexcept {
  using Result = std::invoke_result_t<Body>;
  if (err == nullptr || *err == nullptr) {
    try {
      return body();
    } catch (...) {
      report_current_exception(err);
    }
  }
  if constexpr (std::is_floating_point_v<Result>) {
    return std::numeric_limits<Result>::quiet_NaN();
  } else {
    return Result();
  }
}

[[noreturn]] void fail_null(const char* argument);

template <class T>
T& required(T* pointer, const char* argument) {
  if (pointer == nullptr) fail_null(argument);
  return *pointer;
}

inline std::string_view required_text(const char* text, const char* argument) {
  return &required(text, argument);
}

// An empty array may be NULL.
template <class T>
std::span<T> required_array(T* values, std::size_t count, const char* argument) {
  if (values == nullptr && count > 0) fail_null(argument);
  return {values, count};
}

}  // namespace mixwell::api
