#include "distributions/each_element.h"

#include <cmath>

namespace mixwell::distributions {

void redo_where_nan(const Call& call, void (*kernel)(const Call&)) {
  for (std::size_t i = 0; i < call.n; ++i) {
    if (std::isnan(call.pointwise[i])) kernel(call.slice(i, 1));
  }
}

}  // namespace mixwell::distributions
