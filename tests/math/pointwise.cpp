#include "pointwise.h"

#include <bit>
#include <cmath>
#include <cstdint>

#include "reference_rows.h"

namespace pointwise {
namespace {

using namespace mixwell::distributions;

// A whole batch of the widest kind and a tail of every kind.
constexpr std::size_t kLength = 11;
constexpr double kUntouched = -12345.678;

// An operand that does not vary takes its value from the first point.
std::vector<Outcome> evaluate_all(Kernel kernel, const std::vector<Values>& points,
                                  OperandSet varying, OperandSet wanted) {
  const std::size_t n = points.size();
  const std::size_t arity = points[0].size();
  std::vector<Values> columns(arity);
  // The partials and then the values, each with one element to spare.
  std::vector<Values> outputs(arity + 1, Values(n + 1, kUntouched));
  Call call = {.n = n, .varying = varying, .pointwise = outputs[arity].data()};
  for (std::size_t k = 0; k < arity; ++k) {
    for (std::size_t i = 0; i < (has(varying, k) ? n : 1); ++i) columns[k].push_back(points[i][k]);
    call.values[k] = columns[k].data();
    if (has(wanted, k)) call.partials[k] = outputs[k].data();
  }
  kernel(call);

  for (const Values& output : outputs) EXPECT_EQ(output.back(), kUntouched);
  std::vector<Outcome> outcomes(n);
  for (std::size_t i = 0; i < n; ++i) {
    outcomes[i].value = outputs[arity][i];
    for (std::size_t k = 0; k < arity; ++k) outcomes[i].partials.push_back(outputs[k][i]);
  }
  return outcomes;
}

bool identical(double a, double b) {
  return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b) ||
         (std::isnan(a) && std::isnan(b));
}

void expect_as_alone(Kernel kernel, const std::vector<Values>& points, OperandSet varying,
                     OperandSet wanted) {
  const std::vector<Outcome> outcomes = evaluate_all(kernel, points, varying, wanted);
  for (std::size_t i = 0; i < points.size(); ++i) {
    Values point = points[i];
    for (std::size_t k = 0; k < point.size(); ++k) point[k] = points[has(varying, k) ? i : 0][k];
    const Outcome alone = evaluate(kernel, point);
    bool same = identical(outcomes[i].value, alone.value);
    for (std::size_t k = 0; k < point.size(); ++k) {
      same = same &&
             identical(outcomes[i].partials[k], has(wanted, k) ? alone.partials[k] : kUntouched);
    }
    ASSERT_TRUE(same) << testing::PrintToString(point) << " as element " << i << ", varying "
                      << varying << ", wanted " << wanted;
  }
}

testing::AssertionResult within(double actual, double expected, double tolerance) {
  if (std::isinf(expected) ? actual == expected : std::abs(actual - expected) <= tolerance) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "it is " << actual;
}

}  // namespace

Outcome evaluate(Kernel kernel, const Values& operands) {
  return evaluate_all(kernel, {operands}, 0, kAllOperands)[0];
}

std::vector<Values> grid(const std::vector<Values>& choices) {
  std::vector<Values> points = {{}};
  for (const Values& options : choices) {
    std::vector<Values> longer;
    for (const Values& point : points) {
      for (const double option : options) longer.emplace_back(point).push_back(option);
    }
    points = longer;
  }
  return points;
}

void expect_reference(Kernel kernel, const std::string& function, double tolerance) {
  std::vector<Values> points;
  for (const ReferenceRow& row : rows_named(function)) {
    SCOPED_TRACE(row.text);
    const Outcome outcome = evaluate(kernel, points.emplace_back(row.args));
    EXPECT_TRUE(within(outcome.value, row.value, tolerance * std::abs(row.value) + kSmallest));
    for (std::size_t k = 0; k < row.args.size(); ++k) {
      const std::optional<double> partial = row.partials[k];
      if (!partial) continue;
      EXPECT_TRUE(within(outcome.partials[k], *partial, partial_tolerance(*partial, row.args[k])))
          << "partial " << k;
    }
  }
  ASSERT_FALSE(points.empty()) << "add cases for " << function << " and run make_reference.py";
  expect_independent_elements(kernel, points);
}

void expect_independent_elements(Kernel kernel, const std::vector<Values>& points) {
  const OperandSet all = bit(points[0].size()) - 1;
  for (std::size_t start = 0; start < points.size(); ++start) {
    std::vector<Values> window(kLength);
    for (std::size_t i = 0; i < kLength; ++i) window[i] = points[(start + i) % points.size()];
    expect_as_alone(kernel, window, all, all);
    if (start > 0) continue;
    for (OperandSet some = 0; some < all; ++some) {
      expect_as_alone(kernel, window, some, all);
      expect_as_alone(kernel, window, all, some);
    }
  }
}

}  // namespace pointwise
