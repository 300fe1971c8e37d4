#include "distributions/each_element.h"

#include <cmath>

namespace mixwell::distributions {

void redo_where_nan(const Call& call, void (*kernel)(const Call&)) {
  for (std::size_t i = 0; i < call.n; ++i) {
    if (!std::isnan(call.pointwise[i])) continue;
    Call one = {.n = 1, .pointwise = call.pointwise + i};
    for (std::size_t k = 0; k < kMostOperands; ++k) {
      one.values[k] = call.values[k] + (has(call.varying, k) && call.values[k] != nullptr ? i : 0);
      if (call.partials[k] != nullptr) one.partials[k] = call.partials[k] + i;
    }
    kernel(one);
  }
}

}  // namespace mixwell::distributions
