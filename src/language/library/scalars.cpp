// Constants, and the functions of scalars that the graph does not have.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#include "language/library/argument_checks.h"
#include "language/library/function.h"

namespace mixwell::language {
namespace {

using Limits = std::numeric_limits<double>;
using distributions::Domain;

constexpr Domain kFitsInt = {"in the range of an int", {-0x1p31, 0x1p31 - 1}, {}};

Value number(double value) { return Real(value); }

Real binomial_coefficient(std::int64_t n, std::int64_t k) {
  if (k > n) return 0;
  std::int64_t ways = 1;
  for (std::int64_t i = 0; i < std::min(k, n - k); ++i) {
    ways = ways * (n - i) / (i + 1);
    if (!kFitsInt.contains(ways)) graph::reject("choose(", n, ", ", k, ") does not fit in an int");
  }
  return ways;
}

Value choose(const Arguments& arguments) {
  require_in(distributions::kCount, arguments[0], {arguments.name, "n"});
  require_in(distributions::kCount, arguments[1], {arguments.name, "k"});
  return generate(common_sizes(arguments.values, arguments.name), [&](std::size_t i) {
    constexpr std::string_view kWhat = "an argument of choose";
    return binomial_coefficient(known(arguments[0][i], kWhat), known(arguments[1][i], kWhat));
  });
}

Value to_int(const Arguments& arguments) {
  const Value& x = arguments[0];
  require_in(kFitsInt, x, {arguments.name, "x"});
  // Adding zero turns -0 into 0.
  return generate(x.sizes(), [&](std::size_t i) { return graph::apply("trunc", {x[i]}) + 0; });
}

// The power of two is applied in thirds, since it may be out of range where the result is not.
Real times_power_of_two(Real x, std::int64_t exponent) {
  constexpr std::int64_t kSaturated = 2100;
  const int whole = std::clamp(exponent, -kSaturated, kSaturated);
  const int third = whole / 3;
  x = graph::apply("multiply", {x, std::ldexp(1, whole - 2 * third)});
  x = graph::apply("multiply", {x, std::ldexp(1, third)});
  return graph::apply("multiply", {x, std::ldexp(1, third)});
}

Value ldexp(const Arguments& arguments) {
  return generate(common_sizes(arguments.values, arguments.name), [&](std::size_t i) {
    return times_power_of_two(arguments[0][i], known(arguments[1][i], "the exponent of ldexp"));
  });
}

constexpr auto kFunctions = std::to_array<Function>({
    {"pi", "real()", [](const Arguments&) { return number(std::numbers::pi); }},
    {"e", "real()", [](const Arguments&) { return number(std::numbers::e); }},
    {"sqrt2", "real()", [](const Arguments&) { return number(std::numbers::sqrt2); }},
    {"not_a_number", "real()", [](const Arguments&) { return number(Limits::quiet_NaN()); }},
    {"positive_infinity", "real()", [](const Arguments&) { return number(Limits::infinity()); }},
    {"negative_infinity", "real()", [](const Arguments&) { return number(-Limits::infinity()); }},
    {"machine_precision", "real()", [](const Arguments&) { return number(Limits::epsilon()); }},
    {"log2", "real(); elementwise(any)",
     [](const Arguments& x) {
       return x.size() == 0 ? number(std::numbers::ln2) : map_elements("log2", x);
     }},
    {"log10", "real(); elementwise(any)",
     [](const Arguments& x) {
       return x.size() == 0 ? number(std::numbers::ln10) : map_elements("log10", x);
     }},
    {"std_normal_qf", "elementwise(any)",
     [](const Arguments& p) { return map_elements("inv_Phi", p); }},
    {"choose", "elementwise_int(any_int n, any_int k)", choose},
    {"to_int",
     "int(real); array[] int(array[] real); array[,] int(array[,] real); "
     "array[,,] int(array[,,] real)",
     to_int},
    {"ldexp", "elementwise(any, any_int)", ldexp},
});

}  // namespace

std::span<const Function> scalar_functions() { return kFunctions; }

}  // namespace mixwell::language
