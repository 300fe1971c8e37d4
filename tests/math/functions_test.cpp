#include <cfenv>
#include <cmath>

#include "graph/math.h"
#include "pointwise.h"

namespace pointwise {
namespace {

using mixwell::graph::kMathFunctions;
using mixwell::graph::Math;
using mixwell::graph::math_kernel;
using testing::ElementsAre;
using testing::IsNan;

Outcome at(Math function, const Values& operands) {
  return evaluate(math_kernel(function), operands);
}

struct Case {
  Math function;
  Values operands;
  double value;
};

void expect_exactly(const std::vector<Case>& cases) {
  for (const auto& [function, operands, value] : cases) {
    const double actual = at(function, operands).value;
    EXPECT_TRUE(actual == value || (std::isnan(actual) && std::isnan(value)))
        << kMathFunctions[function.index].name << testing::PrintToString(operands) << " is "
        << actual;
  }
}

TEST(Functions, MatchTheReference) {
  for (std::size_t index = 0; index < kMathFunctions.size(); ++index) {
    const auto& row = kMathFunctions[index];
    if (row.differentiable == 0 || row.internal) continue;
    expect_reference(math_kernel(Math(index)), std::string(row.name), 1e-12);
  }
}

TEST(Functions, TakeAnyOperandsAndLeaveNoTrace) {
  const Values extremes = {kNaN,   -kInfinity, -1e308, -3,  -0.5,  -0.0,     5e-324,
                           1e-200, 0.4,        1,      200, 1e308, kInfinity};
  signgam = 7;
  for (std::size_t index = 0; index < kMathFunctions.size(); ++index) {
    SCOPED_TRACE(kMathFunctions[index].name);
    const Kernel kernel = math_kernel(Math(index));
    ASSERT_NE(kernel, nullptr);
    expect_independent_elements(kernel, grid(std::vector(kMathFunctions[index].arity, extremes)));
  }
  EXPECT_EQ(signgam, 7);
  EXPECT_EQ(std::fegetround(), FE_TONEAREST);
}

TEST(Functions, OfOneOperandCarryNaNOn) {
  for (std::size_t index = 0; index < kMathFunctions.size(); ++index) {
    const auto& row = kMathFunctions[index];
    if (row.arity > 1 || row.differentiable == 0) continue;
    EXPECT_THAT(at(Math(index), {kNaN}).value, IsNan()) << row.name;
  }
}

TEST(Functions, CompareAndRoundAsStanDoes) {
  expect_exactly({
      {"logical_lt", {1, 2}, 1},
      {"logical_lt", {2, 2}, 0},
      {"logical_lt", {kNaN, 2}, 0},
      {"logical_lte", {2, 2}, 1},
      {"logical_lte", {3, 2}, 0},
      {"logical_lte", {2, kNaN}, 0},
      {"logical_eq", {0.0, -0.0}, 1},
      {"logical_eq", {kNaN, kNaN}, 0},
      {"logical_neq", {2, 2}, 0},
      {"logical_neq", {kNaN, kNaN}, 1},
      {"logical_and", {kNaN, -2}, 1},
      {"logical_and", {1, 0}, 0},
      {"logical_or", {0, 0.5}, 1},
      {"logical_or", {0, 0}, 0},
      {"logical_negation", {0}, 1},
      {"logical_negation", {kNaN}, 0},
      {"require", {1, 1}, 0},
      {"require", {0, 0}, 0},
      {"require", {0, 1}, kNaN},
      {"is_nan", {kNaN}, 1},
      {"is_nan", {kInfinity}, 0},
      {"is_inf", {-kInfinity}, 1},
      {"is_inf", {kNaN}, 0},
      {"step", {0}, 1},
      {"step", {kNaN}, 1},
      {"step", {-5e-324}, 0},
      {"int_step", {0}, 0},
      {"int_step", {kNaN}, 0},
      {"int_step", {5e-324}, 1},
      {"trunc", {-2.7}, -2},
      {"floor", {-2.2}, -3},
      {"ceil", {2.2}, 3},
      {"round", {-2.5}, -3},
      {"round", {0.49999999999999994}, 0},
      {"fmin", {kNaN, 2}, 2},
      {"fmin", {2, kNaN}, 2},
      {"fmax", {kNaN, 2}, 2},
      {"fmax", {2, kNaN}, 2},
      {"fdim", {kInfinity, kInfinity}, 0},
      {"fdim", {kNaN, 1}, kNaN},
  });
}

TEST(Functions, KeepExactResultsExact) {
  expect_exactly({
      {"exp", {0}, 1},
      {"log", {1}, 0},
      {"log2", {8}, 3},
      {"log10", {1000}, 3},
      {"exp2", {10}, 1024},
      {"sqrt", {9}, 3},
      {"cbrt", {-27}, -3},
      {"hypot", {3, 4}, 5},
      {"inv_sqrt", {4}, 0.5},
      {"pow", {2, 10}, 1024},
      {"pow", {-2, 3}, -8},
      {"pow", {3, 33}, 5559060566555523},
      {"pow", {2.25, 1.5}, 3.375},
      {"pow", {8, 1.0 / 3}, 2},
      {"pow", {0.1, 1}, 0.1},
      {"pow", {0.1, 2}, 0.1 * 0.1},
      {"pow", {0.1, 0}, 1},
      {"pow", {10, -2}, 0.01},
      {"lgamma", {1}, 0},
      {"lgamma", {2}, 0},
      {"tgamma", {11}, 3628800},
      {"lbeta", {1, 1}, 0},
      {"lchoose", {9, 0}, 0},
      {"lchoose", {9, 9}, 0},
      {"falling_factorial", {7, 3}, 210},
      {"erfc", {0}, 1},
      {"Phi", {0}, 0.5},
      {"inv_Phi", {0.5}, 0},
      {"logit", {0.5}, 0},
      {"inv_logit", {0}, 0.5},
      {"tanh", {0}, 0},
      {"expm1", {0}, 0},
      {"log1p", {5e-324}, 5e-324},
  });
}

TEST(Functions, ReachTheirLimits) {
  constexpr double kInf = kInfinity;
  expect_exactly({
      {"exp", {-kInf}, 0},
      {"exp", {710}, kInf},
      {"expm1", {-kInf}, -1},
      {"expm1", {kInf}, kInf},
      {"log", {0}, -kInf},
      {"log", {kInf}, kInf},
      {"log1p", {-1}, -kInf},
      {"log1m", {-kInf}, kInf},
      {"pow", {0, 0}, 1},
      {"pow", {0, -2}, kInf},
      {"pow", {kNaN, 0}, 1},
      {"pow", {1, kInf}, 1},
      {"lmultiply", {0, 0}, 0},
      {"tanh", {-kInf}, -1},
      {"logit", {0}, -kInf},
      {"logit", {1}, kInf},
      {"inv_logit", {kInf}, 1},
      {"inv_cloglog", {kInf}, 1},
      {"log1p_exp", {-kInf}, 0},
      {"log1p_exp", {kInf}, kInf},
      {"log1m_exp", {0}, -kInf},
      {"log1m_exp", {-kInf}, 0},
      {"log_inv_logit_diff", {kInf, -kInf}, 0},
      {"log_inv_logit_diff", {2, 2}, -kInf},
      {"log_sum_exp", {-kInf, -kInf}, -kInf},
      {"log_sum_exp", {kInf, kInf}, kInf},
      {"log_sum_exp", {-kInf, -2.5}, -2.5},
      {"log_diff_exp", {-kInf, -kInf}, -kInf},
      {"log_diff_exp", {3, 3}, -kInf},
      {"log_diff_exp", {3, -kInf}, 3},
      {"log_mix", {0.3, -kInf, -kInf}, -kInf},
      {"log_mix", {1, -kInf, 2}, -kInf},
      {"log_mix", {0, 9000, 2}, 2},
      {"erfc", {1e200}, 0},
      {"erfc", {-kInf}, 2},
      {"Phi", {-kInf}, 0},
      {"Phi", {kInf}, 1},
      {"inv_Phi", {0}, -kInf},
      {"inv_Phi", {1}, kInf},
      {"lgamma", {0}, kInf},
      {"lgamma", {-3}, kInf},
      {"lbeta", {0, 2}, kInf},
      {"lchoose", {3, 4}, -kInf},
      {"rising_factorial", {-3, 2e9}, 0},
      {"falling_factorial", {-0.5, 1001}, -kInf},
      {"gamma_p", {2, 0}, 0},
      {"gamma_q", {2, kInf}, 0},
      {"inc_beta", {2, 3, 1}, 1},
      {"modified_bessel_first_kind", {1, -1e9}, -kInf},
      {"modified_bessel_second_kind", {1, 1e9}, 0},
  });
}

TEST(Functions, RejectOnlyWhereStanThrows) {
  using Outside = std::vector<std::pair<Math, Values>>;
  const Outside rejected = {{"log1p", {-2}},
                            {"log1m", {2}},
                            {"acosh", {0.5}},
                            {"atanh", {2}},
                            {"inv_Phi", {1.5}},
                            {"inv_erfc", {-1}},
                            {"tgamma", {0}},
                            {"tgamma", {-2}},
                            {"lbeta", {-1, 2}},
                            {"lchoose", {3, 5}},
                            {"log_mix", {1.5, 0, 0}},
                            {"gamma_p", {0, 1}},
                            {"gamma_q", {1, -1}},
                            {"inc_beta", {1, 1, 2}},
                            {"rising_factorial", {2, -1}},
                            {"log_falling_factorial", {0, 1}},
                            {"lambert_w0", {-1}},
                            {"lambert_wm1", {1}},
                            {"bessel_second_kind", {0, -1}}};
  const Outside carried = {{"log", {-1}},
                           {"sqrt", {-1}},
                           {"pow", {-2, 0.5}},
                           {"asin", {2}},
                           {"logit", {2}},
                           {"log1m_exp", {1}},
                           {"log_diff_exp", {1, 2}},
                           {"log_diff_exp", {kInfinity, kInfinity}},
                           {"digamma", {-1}},
                           {"fmod", {1, 0}}};
  for (const Outside* cases : {&rejected, &carried}) {
    for (const auto& [function, operands] : *cases) {
      const auto& row = kMathFunctions[function.index];
      EXPECT_THAT(at(function, operands).value, IsNan()) << row.name;
      EXPECT_EQ(row.rejects, cases == &rejected) << row.name;
    }
  }
}

TEST(Functions, KeepTheUntakenSideOutOfPartials) {
  const Outcome chosen = at("select", {0, kNaN, 3});
  EXPECT_EQ(chosen.value, 3);
  EXPECT_THAT(chosen.partials, ElementsAre(0, 0, 1));
  EXPECT_THAT(at("select", {-2, 5, kInfinity}).partials, ElementsAre(0, 1, 0));
  EXPECT_THAT(at("log_sum_exp", {-kInfinity, 2}).partials, ElementsAre(0, 1));
  EXPECT_THAT(at("log_diff_exp", {2, -kInfinity}).partials, ElementsAre(1, 0));
  EXPECT_THAT(at("log_mix", {0.5, 2, -kInfinity}).partials, ElementsAre(2, 1, 0));
  EXPECT_THAT(at("pow", {0, 2}).partials, ElementsAre(0, 0));
  EXPECT_THAT(at("pow", {0, 1}).partials, ElementsAre(1, 0));
  EXPECT_THAT(at("abs", {0}).partials, ElementsAre(0));
}

}  // namespace
}  // namespace pointwise
