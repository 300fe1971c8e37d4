// The handle for draws.
#pragma once

#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "api/barrier.h"
#include "draws/draws.h"
#include "draws/warning.h"

struct mw_draws {
  explicit mw_draws(mixwell::Draws contents) : draws(std::move(contents)) {}

  // Worked out once, by whichever thread asks first. Empty if that failed.
  const std::optional<std::vector<mixwell::Warning>>& warnings() const noexcept;

  const mixwell::Draws draws;

 private:
  mutable std::once_flag checked_;
  mutable std::optional<std::vector<mixwell::Warning>> warnings_;
};

namespace mixwell::api {

inline const Draws& required_draws(const mw_draws* draws) { return required(draws, "draws").draws; }

// Copies an array of pointers, none of them NULL. An absurd count fails before anything is read.
template <class T>
std::vector<const T*> required_pointers(const T* const* items, std::size_t count,
                                        const char* argument) {
  std::vector<const T*> copies;
  if (count > copies.max_size()) {
    fail(MW_ERROR_ARGUMENT, "A count of ", count, " is too large for \"", argument, "\".");
  }
  copies.reserve(count);
  for (const T* item : required_array(items, count, argument)) {
    if (item == nullptr) fail_null(concat(argument, "[", copies.size(), "]").c_str());
    copies.push_back(item);
  }
  return copies;
}

}  // namespace mixwell::api
