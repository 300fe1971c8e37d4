#include "model/transforms/transform.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "support/text.h"

namespace mixwell {

std::string Violation::sentence(std::string_view subject, std::string_view value) const {
  return concat(subject, value.empty() ? "" : concat(" is ", value, ", but it"), " must ", rule,
                number ? concat(" ", *number) : "");
}

std::optional<Violation> Transform::check(const double* x, double* scratch) const {
  for (std::size_t i = 0; i < size(); ++i) {
    if (!std::isfinite(x[i])) return Violation{i, "be finite"};
  }
  return check_finite_values(x, scratch);
}

bool all_finite(const double* values, std::size_t count) {
  // Only an exponent of all ones carries into the sign bit. Unlike std::isfinite, this vectorises.
  constexpr std::uint64_t kExponentOne = std::uint64_t{1} << 52;
  constexpr std::uint64_t kExponent = 0x7ff * kExponentOne;
  std::uint64_t carries = 0;
  for (std::size_t i = 0; i < count; ++i) {
    carries |= (std::bit_cast<std::uint64_t>(values[i]) & kExponent) + kExponentOne;
  }
  return carries >> 63 == 0;
}

bool nearly_equal(double a, double b, double magnitude) {
  return std::abs(a - b) <= std::max(1e-8, 1e-14 * magnitude);
}

}  // namespace mixwell
