#include "language/library/reductions.h"

#include <array>

#include "language/library/argument_checks.h"
#include "language/library/function.h"
#include "language/library/operators.h"
#include "language/library/positions.h"

namespace mixwell::language {
namespace {

using distributions::kInfinity;

bool gives_ints(const Arguments& arguments) {
  return arguments.result.element == syntax::Element::kInt;
}

// Faults where the result is an int that overflows.
Real in_range(Real result, const Arguments& arguments) {
  return operate(syntax::Operator::kPlus, result, result, gives_ints(arguments));
}

Value sum(const Arguments& arguments) {
  return in_range(graph::sum(arguments[0].strided()), arguments);
}

Value prod(const Arguments& arguments) {
  if (arguments[0].size() == 0) return Real(1);
  return in_range(folded(arguments[0], [](Real a, Real b) { return a * b; }), arguments);
}

Value running_sums(const Arguments& arguments) {
  const Value sums = cumulative_sum(arguments[0]);
  return generate(sums.sizes(), [&](std::size_t i) { return in_range(sums[i], arguments); });
}

Value mean(const Arguments& arguments) {
  require_elements(arguments[0], arguments.name);
  return graph::sum(arguments[0].strided()) / arguments[0].size();
}

Real sum_of_squares(const Value& x) { return graph::dot(x.strided(), x.strided()); }

Real squared_distance(const Value& a, const Value& b) {
  return sum_of_squares(generate_by_position(a.size(), [&](std::size_t i) { return a[i] - b[i]; }));
}

Value variance(const Arguments& arguments) {
  const Value& x = arguments[0];
  return x.size() == 1 ? 0 : squared_distance(x, mean(arguments)) / (x.size() - 1);
}

Value squared_distance(const Arguments& arguments) {
  require_same_sizes(arguments[0].sizes(), arguments[1].sizes(), arguments.name);
  return squared_distance(arguments[0], arguments[1]);
}

Value norm1(const Arguments& arguments) {
  return graph::sum(map_elements("abs", arguments).strided());
}

Real extreme_of(graph::Math pick, const Value& x) {
  return folded(x, [&](Real a, Real b) { return graph::apply(pick, {a, b}); });
}

Value extreme(graph::Math pick, double of_nothing, const Arguments& arguments) {
  if (arguments.size() == 2) return map_elements(pick, arguments);
  if (gives_ints(arguments)) require_elements(arguments[0], arguments.name);
  return arguments[0].size() == 0 ? of_nothing : extreme_of(pick, arguments[0]);
}

Value log_softmax(const Arguments& arguments) {
  const Value& x = arguments[0];
  require_elements(x, arguments.name);
  const Real total = log_sum_exp(x);
  return generate_by_position(x.size(), [&](std::size_t i) { return x[i] - total; });
}

// Each item of an array of vectors is an observation, with a log density under each component.
Value log_mix(const Arguments& arguments) {
  if (arguments.size() == 3) return map_elements("log_mix", arguments);
  const Value& theta = arguments[0];
  const Value& lambda = arguments[1];
  require_same_sizes(theta.sizes(), {lambda.sizes().back()}, arguments.name);
  require_in(distributions::kProbability, theta, {arguments.name, "theta"});
  const Value log_theta =
      generate_by_position(theta.size(), [&](std::size_t k) { return graph::log(theta[k]); });
  const auto mixed = [&](const Value& densities) {
    require_in(distributions::kReal, densities, {arguments.name, "lambda"});
    return log_sum_exp(generate_by_position(
        theta.size(), [&](std::size_t k) { return log_theta[k] + densities[k]; }));
  };
  if (lambda.rank() == 1) return mixed(lambda);
  const Value terms =
      generate({lambda.sizes()[0]}, [&](std::size_t i) { return mixed(lambda.item(i)); });
  return graph::sum(terms.strided());
}

#define MIXWELL_LIST "array[] real or vector or row_vector"
#define MIXWELL_OF_REALS "real(" MIXWELL_LIST " or matrix)"
#define MIXWELL_OF_NUMBERS "int(array[] int); " MIXWELL_OF_REALS
constexpr std::string_view kExtreme = "int(int, int); real(real, real); " MIXWELL_OF_NUMBERS;
#define MIXWELL_OF_VECTORS "real(vector or row_vector, vector or row_vector)"

constexpr auto kFunctions = std::to_array<Function>({
    {"sum", MIXWELL_OF_NUMBERS, sum},
    {"prod", MIXWELL_OF_NUMBERS, prod},
    {"cumulative_sum",
     "array[] int(array[] int); array[] real(array[] real); vector(vector); row_vector(row_vector)",
     running_sums},
    {"mean", MIXWELL_OF_REALS, mean},
    {"variance", MIXWELL_OF_REALS, variance},
    {"sd", MIXWELL_OF_REALS, [](const Arguments& x) { return Value(graph::sqrt(variance(x)[0])); }},
    {"min", kExtreme, [](const Arguments& x) { return extreme("fmin", kInfinity, x); }},
    {"max", kExtreme, [](const Arguments& x) { return extreme("fmax", -kInfinity, x); }},
    {"norm1", "real(" MIXWELL_LIST ")", norm1},
    {"norm2", "real(" MIXWELL_LIST ")",
     [](const Arguments& x) { return Value(graph::sqrt(sum_of_squares(x[0]))); }},
    {"distance", MIXWELL_OF_VECTORS,
     [](const Arguments& x) { return Value(graph::sqrt(squared_distance(x)[0])); }},
    {"squared_distance", "real(real, real); " MIXWELL_OF_VECTORS, squared_distance},
    {"log_sum_exp", MIXWELL_OF_REALS "; elementwise(any, any)",
     [](const Arguments& x) {
       return x.size() == 1 ? Value(log_sum_exp(x[0])) : map_elements("log_sum_exp", x);
     }},
    {"log_mix",
     "real(real theta, real lambda1, real lambda2); "
     "real(" MIXWELL_LIST " theta, array[] real or vectors or row_vectors lambda)",
     log_mix},
    {"softmax", "vector(vector)", [](const Arguments& x) { return softmax(x[0]); }},
    {"log_softmax", "vector(vector)", log_softmax},
});

}  // namespace

Real log_sum_exp(const Value& x) {
  if (x.size() == 0) return -kInfinity;
  return folded(x, [](Real a, Real b) {
    if (a.is(-kInfinity)) return b;
    return b.is(-kInfinity) ? a : graph::apply("log_sum_exp", {a, b});
  });
}

// Subtracting log_sum_exp instead would lose digits of large elements, and the sum would not be 1.
Value softmax(const Value& x) {
  if (x.size() == 0) return x;
  const Real largest = extreme_of("fmax", x);
  const Value weights =
      generate_by_position(x.size(), [&](std::size_t i) { return graph::exp(x[i] - largest); });
  const Real total = graph::sum(weights.strided());
  return generate_by_position(x.size(), [&](std::size_t i) { return weights[i] / total; });
}

Value cumulative_sum(const Value& x) {
  Real total;
  return generate_by_position(x.size(),
                              [&](std::size_t i) { return total = i == 0 ? x[0] : total + x[i]; });
}

std::span<const Function> reduction_functions() { return kFunctions; }

}  // namespace mixwell::language
