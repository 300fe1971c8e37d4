#include "functions/functions.h"

#include <gmock/gmock.h>

#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/log1p.hpp>
#include <cmath>
#include <numeric>
#include <vector>

#include "reference_rows.h"
#include "simd/isa.h"
#include "simd/wide.h"
#include "support/random.h"

namespace mixwell::simd {
namespace {

using testing::ElementsAre;
using testing::IsNan;

constexpr double kEpsilon = 0x1p-52;

Functions functions() {
  return dispatch([](auto isa) { return functions_for(isa); });
}

std::vector<double> applied(ArrayFunction function, const std::vector<double>& x) {
  std::vector<double> out(x.size());
  function(x.data(), out.data(), x.size());
  return out;
}

// Evenly spread in the logarithm, in no order, so that neighbouring lanes differ.
std::vector<double> between(double nearest, double farthest) {
  Random random;
  std::vector<double> x(3001);
  for (double& value : x) value = nearest * std::pow(Wide(farthest) / nearest, random.uniform());
  return x;
}

template <class Exact>
void expect_close(ArrayFunction function, const std::vector<double>& x, Exact exact,
                  double relative, double absolute = 0) {
  const std::vector<double> out = applied(function, x);
  for (std::size_t i = 0; i < x.size(); ++i) {
    const Wide expected = exact(Wide(x[i]));
    ASSERT_LE(std::abs(out[i] - expected), relative * std::abs(expected) + absolute)
        << "at " << x[i];
  }
}

TEST(Exp, IsAccurateFromUnderflowToOverflow) {
  for (const auto& x :
       {between(1e-20, 709.7), between(-1e-20, -750), between(0.1, 2), between(-700, -750)}) {
    expect_close(
        functions().exp, x, [](Wide v) { return std::exp(v); }, 2 * kEpsilon, 0x1p-1074);
    expect_close(
        functions().exp_minus_one, x, [](Wide v) { return std::expm1(v); }, 4 * kEpsilon);
  }
}

TEST(Exp, Saturates) {
  EXPECT_THAT(applied(functions().exp, {-kInfinity, -1e300, 0, 709.8, 1e300, kInfinity}),
              ElementsAre(0, 0, 1, kInfinity, kInfinity, kInfinity));
}

TEST(Log, IsAccurateForEveryPositiveNumber) {
  for (const auto& x : {between(5e-324, 1.7e308), between(0.25, 4), between(1 - 1e-9, 1 + 1e-9)}) {
    expect_close(
        functions().log_of_any, x, [](Wide v) { return std::log(v); }, 2 * kEpsilon);
  }
}

TEST(Log, TakesSpecialValues) {
  EXPECT_THAT(applied(functions().log_of_any, {0, 1, kInfinity, -1, kNaN}),
              ElementsAre(-kInfinity, 0, kInfinity, IsNan(), IsNan()));
}

TEST(LogRatio, KeepsItsDigitsNearOne) {
  const auto deviance = [](Wide v) {
    return v > 1 ? (1 + v) * std::log1p(v) - v : (1 + v) * boost::math::log1pmx(v) + v * v;
  };
  for (const auto& x : {between(1e-100, 1e100), between(0.01, 4), between(-1e-20, -0.9)}) {
    expect_close(
        functions().log_one_plus, x, [](Wide v) { return std::log1p(v); }, 3 * kEpsilon);
    expect_close(functions().deviance_from_one, x, deviance, 16 * kEpsilon);
  }
}

TEST(GammaRemainder, MatchesLogGammaAndDigamma) {
  const auto remainder = [](Wide v) { return std::lgamma(v) - v * std::log(v) + v; };
  const auto slope = [](Wide v) { return boost::math::digamma(v + 1) - std::log(v); };
  for (const auto& x : {between(1e-100, 1), between(0.1, 1000)}) {
    expect_close(functions().gamma_remainder, x, remainder, 4 * kEpsilon, 1e-14);
    expect_close(functions().smooth_slope, x, slope, 4 * kEpsilon, 1e-14);
  }
}

TEST(LogGammaHalfStep, MatchesLogGammaAndDigamma) {
  using boost::math::digamma;
  const auto step = [](Wide v) { return std::lgamma(v + 0.5) - std::lgamma(v) - std::log(v) / 2; };
  const auto slope = [](Wide v) { return digamma(v + 0.5) - digamma(v) - 0.5 / v; };
  for (const auto& x : {between(1e-100, 1), between(0.1, 1000)}) {
    expect_close(functions().half_step, x, step, 4 * kEpsilon, 1e-14);
    expect_close(functions().half_step_slope, x, slope, 4 * kEpsilon, 1e-14);
  }
}

TEST(LogSum, NeitherOverflowsNorUnderflows) {
  for (const auto& x : {between(1e-307, 1), between(1, 1e307), between(0.9, 1.2)}) {
    Wide sum = 0;
    for (const double value : x) sum += std::log(Wide(value));
    EXPECT_NEAR(functions().sum_of_logs(x.data(), x.size()), sum, 1e-13 * std::abs(sum));
  }
}

TEST(Functions, MatchTheReferenceRows) {
  for (const auto& [name, function] :
       {std::pair("exp", functions().exp), {"log", functions().log_of_any}}) {
    const auto rows = reference_rows(name);
    EXPECT_FALSE(rows.empty());
    for (const ReferenceRow& row : rows) {
      EXPECT_THAT(applied(function, std::vector(11, row.args[0])),
                  testing::Each(testing::DoubleEq(row.value)))
          << row.text;
    }
  }
}

TEST(Stretch, TouchesNothingPastTheEnd) {
  for (std::size_t n = 0; n < 20; ++n) {
    std::vector<double> x(32, kNaN);
    std::iota(x.begin(), x.begin() + n, 1);
    EXPECT_EQ(functions().sum(x.data(), n), 0.5 * n * (n + 1));

    std::vector<double> out(32, -1);
    functions().exp(x.data(), out.data(), n);
    EXPECT_EQ(std::count(out.begin(), out.end(), -1), 32 - n);
  }
}

}  // namespace
}  // namespace mixwell::simd
