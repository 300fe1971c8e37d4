// The functions that depend on the order of a container's elements.
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <vector>

#include "language/library/argument_checks.h"
#include "language/library/function.h"

namespace mixwell::language {
namespace {

// Equal elements keep their order.
template <class Before>
std::vector<std::size_t> order_of(const Arguments& arguments) {
  const Value& x = arguments[0];
  if (!x.is_constant()) throw graph::Untraceable{concat("the order in ", arguments.name)};
  require_in(distributions::kLogScale, x, {arguments.name, "x"});
  std::vector<std::size_t> order(x.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t i, std::size_t j) {
    return Before()(x[i].stored(), x[j].stored());
  });
  return order;
}

template <class Before>
Value sorted(const Arguments& arguments) {
  const std::vector<std::size_t> order = order_of<Before>(arguments);
  return generate({order.size()}, [&](std::size_t i) { return arguments[0][order[i]]; });
}

template <class Before>
Value sort_indices(const Arguments& arguments) {
  const std::vector<std::size_t> order = order_of<Before>(arguments);
  return generate({order.size()}, [&](std::size_t i) { return Real(order[i] + 1); });
}

Value rank(const Arguments& arguments) {
  const Value& x = arguments[0];
  const Real pivot = x[run_start(arguments[1][0], 1, x.size(), arguments.name)];
  return graph::sum(generate(x.sizes(), [&](std::size_t i) { return x[i] < pivot; }).strided());
}

// Interpolates between neighbours, as R does by default.
Value quantile(const Arguments& arguments) {
  const Value& p = arguments[1];
  if (!p.is_constant()) throw graph::Untraceable{"the probability of a quantile"};
  require_in(distributions::kProbability, p, {arguments.name, "p"});
  const Value x = sorted<std::less<>>(arguments);
  if (x.size() == 0) return p.rank() == 0 ? Value(0) : x;
  return generate(p.sizes(), [&](std::size_t i) {
    const double index = p[i].stored() * (x.size() - 1);
    const std::size_t below = std::floor(index);
    const double excess = index - below;
    return excess == 0 ? x[below] : (1 - excess) * x[below] + excess * x[below + 1];
  });
}

constexpr std::string_view kSort =
    "array[] int(array[] int); array[] real(array[] real); vector(vector); row_vector(row_vector)";
constexpr std::string_view kSortIndices = "array[] int(array[] real or vector or row_vector)";

constexpr auto kFunctions = std::to_array<Function>({
    {"sort_asc", kSort, sorted<std::less<>>},
    {"sort_desc", kSort, sorted<std::greater<>>},
    {"sort_indices_asc", kSortIndices, sort_indices<std::less<>>},
    {"sort_indices_desc", kSortIndices, sort_indices<std::greater<>>},
    {"rank", "int(array[] real or vector or row_vector, int index)", rank},
    {"quantile",
     "real(array[] real or vector or row_vector, real p); "
     "array[] real(array[] real or vector or row_vector, array[] real p)",
     quantile},
});

}  // namespace

std::span<const Function> sorting_functions() { return kFunctions; }

}  // namespace mixwell::language
