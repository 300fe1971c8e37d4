// The handle for draws.
#pragma once

#include <mutex>
#include <optional>
#include <utility>
#include <vector>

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
