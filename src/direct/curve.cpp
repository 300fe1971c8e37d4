#include "direct/curve.h"

#include <algorithm>

#include "model/callback.h"
#include "support/error.h"

namespace mixwell::direct {

std::vector<double> Curve::operator()(std::span<const double> x, std::uint64_t seed) const {
  std::vector<double> values(x.size(), kNan);  // a callback that stores nothing is then reported
  mw_call call(seed);
  for (std::size_t start = 0; start < x.size(); start += kLargestBatch) {
    const std::size_t count = std::min(kLargestBatch, x.size() - start);
    const mw_status status = function(user, &x[start], count, &values[start], &call);
    if (status == MW_OK) continue;
    fail(MW_ERROR_DENSITY, "The ", name, " callback ",
         status == MW_ABORT ? "aborted" : concat("returned ", status, " and not MW_OK"),
         call.message.empty() ? "" : concat(" (", call.message, ")"), ".");
  }
  return values;
}

}  // namespace mixwell::direct
