// Several statistics of every column, worked out together.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "cli/library.h"

namespace mixwell::cli {

class Statistics {
 public:
  Statistics(const mw_draws* draws, std::span<const char* const> names)
      : names_(names), columns_(mw_draws_columns(draws)), values_(columns_ * names.size()) {
    call(mw_draws_summary, draws, names.data(), names.size(), values_.data());
  }

  double of(std::size_t column, std::string_view name) const {
    return values_[(std::find(names_.begin(), names_.end(), name) - names_.begin()) * columns_ +
                   column];
  }

 private:
  std::span<const char* const> names_;
  std::size_t columns_;
  std::vector<double> values_;
};

// All but the sampler's own, of which only lp__ says something about the posterior.
inline std::vector<std::size_t> reported_columns(const mw_draws* draws) {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < mw_draws_columns(draws); ++column) {
    const std::string_view name = mw_draws_name(draws, column);
    if (name == "lp__" || !name.ends_with("__")) columns.push_back(column);
  }
  return columns;
}

}  // namespace mixwell::cli
