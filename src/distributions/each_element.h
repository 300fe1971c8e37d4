// Runs a formula over a pointwise call, one element at a time.
#pragma once

#include <cstddef>

#include "distributions/call.h"
#include "distributions/parts.h"

namespace mixwell::distributions {

template <std::size_t kArity>
bool wants_partials(const Call& call) {
  bool wanted = false;
  for_each_index<kArity>([&](auto k) { wanted = wanted || call.partials[k] != nullptr; });
  return wanted;
}

// `formula` takes the operands in an array.
template <std::size_t kArity, class Formula>
[[gnu::flatten]] void each_element(const Call& call, Formula formula) {
  const auto store_value = [&](std::size_t i) {
    Operands<double> x = {};
    for_each_index<kArity>([&](auto k) { x[k] = call.value(k, i); });
    const auto result = formula(x);
    call.pointwise[i] = static_cast<double>(result.value);
    return result.partials;
  };
  // In a loop of its own the compiler drops what only the partials need.
  if (!wants_partials<kArity>(call)) {
    for (std::size_t i = 0; i < call.n; ++i) store_value(i);
    return;
  }
  for (std::size_t i = 0; i < call.n; ++i) {
    const auto partials = store_value(i);
    for_each_index<kArity>([&](auto k) {
      if (call.partials[k] != nullptr) call.partials[k][i] = static_cast<double>(partials[k]);
    });
  }
}

// Runs `kernel` on each element whose value is NaN.
void redo_where_nan(const Call& call, void (*kernel)(const Call&));

}  // namespace mixwell::distributions
