// What programs mean.
#include <cmath>

#include "language/loaded.h"

namespace mixwell::language {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr double kLogRootTwoPi = 0.91893853320467274178;

Reals generated(const std::string& statements, const std::string& before = "") {
  return Loaded(concat(before, " generated quantities { ", statements, " }")).derived({});
}

Loaded of_x(const std::string& model, const std::string& before = "") {
  return Loaded(concat(before, " parameters { real x; } model { ", model, " }"));
}

TEST(Expressions, FollowStan) {
  EXPECT_THAT(generated("real a = 7 / 2, b = -7 / 2, c = -7 % 3, d = -2^2, e = 2^3^2, f = (1 ? 1 : "
                        "2.5) / 2, g = 7 / 2.0;"),
              ElementsAre(3, -3, -1, -4, 512, 0.5, 3.5));
  EXPECT_THAT(generated("real unset;"), ElementsAre(testing::IsNan()));
}

TEST(Expressions, AreLazy) {
  EXPECT_THAT(generated("int a = 0 && v[9] > 0, b = 1 || v[9] > 0; real c = 1 ? 2 : v[9];",
                        "transformed data { vector[1] v; }"),
              ElementsAre(0, 1, 2));
}

TEST(Indexing, PicksWhatStanPicks) {
  const std::string m =
      "transformed data { matrix[2, 3] m = [[11, 12, 13], [21, 22, 23]]; array[2] matrix[2, 3] a = "
      "{m, 10 * m}; }";
  EXPECT_THAT(generated("matrix[2, 3] r = m;", m), ElementsAre(11, 21, 12, 22, 13, 23));
  EXPECT_THAT(generated("row_vector[2] r = m[2, 2:]; vector[2] c = m[:, 3];", m),
              ElementsAre(22, 23, 13, 23));
  EXPECT_THAT(generated("matrix[3, 2] r = m[{2, 2, 1}, {3, 1}];", m),
              ElementsAre(23, 23, 13, 21, 21, 11));
  EXPECT_THAT(generated("matrix[1, 2] r = m[2:2, :2];", m), ElementsAre(21, 22));
  EXPECT_THAT(generated("array[2] row_vector[2] r = a[:, 1, 2:3];", m),
              ElementsAre(12, 120, 13, 130));
  EXPECT_THAT(generated("row_vector[0] none = m[1, 7:2]; real r = a[2]'[3, 1];", m),
              ElementsAre(130));
  EXPECT_THAT(generated("vector[2] r = m * [1, 10, 100]';", m), ElementsAre(1431, 2541));
  EXPECT_THAT(generated("vector[3] v = [1, 2, 3]'; v[2:3] = v[1:2];"), ElementsAre(1, 1, 2));
  EXPECT_THAT(generated("vector[2] v = [1, 2]'; vector[2] w = v; w[1] = 5;"),
              ElementsAre(1, 2, 5, 2));
  EXPECT_THAT(generated("real r = 0; for (e in m) r = 100 * r + e;", m), ElementsAre(112112221323));
}

TEST(Functions, RecurseAndAddToTheTarget) {
  const std::string functions = R"(functions {
    int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
    real tent_lpdf(real y, real mu) { return -abs(y - mu); }
    void penalty_lp(real x) { target += -x^2; }
  })";
  EXPECT_EQ(of_x("x ~ tent(fib(10)); penalty_lp(x); target += target();", functions).lp({3}),
            2 * (-52 - 9));
}

TEST(Densities, KeepTheirConstants) {
  EXPECT_DOUBLE_EQ(of_x("x ~ normal(0, 2); target += normal_lupdf(1 | 1, 1);").lp({0}),
                   -2 * kLogRootTwoPi - std::log(2));
}

TEST(Densities, OfNoObservationsAreZero) {
  Loaded model("data { vector[0] y; } parameters { real x; } model { y ~ normal(x, 1); }");
  EXPECT_EQ(model.lp({2}), 0);
  EXPECT_THAT(model.gradient({2}), ElementsAre(0));
}

TEST(Truncation, IsAccurateFarOut) {
  EXPECT_NEAR(of_x("12.25 ~ normal(x, 1) T[12, 13];").lp({0}), -0.53951208821537178, 1e-12);
  EXPECT_NEAR(of_x("-60.5 ~ normal(x, 1) T[-62, -60];").lp({0}), -26.030377852637534, 1e-10);
  EXPECT_NEAR(of_x("x ~ normal(0, 1) T[60, 62];").lp({60.5}), -26.030377852637534, 1e-10);
}

TEST(Truncation, CountsEachElementAndExcludesTheOutside) {
  Loaded halves = of_x("[x, 0]' ~ normal(0, 1) T[0, ]; x ~ exponential([1, 2]) T[, 3];");
  EXPECT_NEAR(halves.lp({1}),
              2 * (std::log(2) - kLogRootTwoPi) - 0.5 - 3 + std::log(2) -
                  std::log1p(-std::exp(-3)) - std::log1p(-std::exp(-6)),
              1e-12);
  EXPECT_EQ(halves.lp({-1}), -HUGE_VAL);
  EXPECT_EQ(halves.lp({4}), -HUGE_VAL);
}

TEST(Truncation, OfACountKeepsItsLowerBound) {
  EXPECT_NEAR(of_x("1 ~ poisson(x) T[1, ];").lp({2}), std::log(2 / std::expm1(2)), 1e-12);
  EXPECT_NEAR(of_x("1 ~ poisson(x) T[1, 2];").lp({2}), std::log(0.5), 1e-12);
}

TEST(Branches, KeepTheUntakenSideOut) {
  Loaded model = of_x(R"(
    real y = x > 0 ? sqrt(x) : 2 * x;
    if (x > 0) { 1 ~ exponential(x); target += log(x); }
    if (x > 10) reject("x is ", x);
    target += y;)");
  EXPECT_EQ(model.lp({-3}), -6);
  EXPECT_THAT(model.gradient({-3}), ElementsAre(2));
  EXPECT_DOUBLE_EQ(model.lp({4}), 2 * std::log(4) - 2);
  EXPECT_EQ(model.lp({11}), -HUGE_VAL);
  EXPECT_THAT(model.plain({11}).rejection, AllOf(HasSubstr("test:4:"), HasSubstr("x is 11")));
}

TEST(Branches, LetNoInfiniteSlopeThrough) {
  for (const char* term :
       {"sqrt(x > 0 ? x : 0)", "pow(fmax(x, 0), 0.5)", "acos(fmin(1, x * x + 1))",
        "sqrt(square(x - x))", "acos(fmin(1, [x, x] .* [x, x] + 1))", "([0, 0] / x) .^ 0.7"}) {
    EXPECT_THAT(of_x(concat("target += x; target += ", term, ";")).gradient({-2}), ElementsAre(1))
        << term;
  }
}

TEST(Branches, LeaveCountersKnown) {
  const std::string functions = R"(functions { real f(real x) {
    int at = 1;
    real sum = 0;
    if (x < 0) return -1;
    for (i in 1:2) { sum += {10, 20}[at] * x; at += 1; }
    return sum;
  } })";
  Loaded model = of_x(R"(
    int k = 0, j;
    if (x < -5) reject("low"); else while (k < 3) k += 1;
    if (x > 0) { j = 1; j += 1; target += {100, 200}[j]; }
    target += f(x) + {1, 2, 3}[k];)",
                      functions);
  EXPECT_EQ(model.lp({1}), 233);
  EXPECT_EQ(model.lp({-1}), 2);
  EXPECT_EQ(model.lp({-6}), -HUGE_VAL);
}

TEST(Regrouping, ChangesNoResult) {
  EXPECT_EQ(of_x("int k = x > 0 ? 49 : 98; target += floor(k / 49.0);").lp({1}), 1);
  EXPECT_NEAR(
      of_x("target += square((1700000000.125 - x) / 0.001);").lp({1700000000.125 + 0x1p-10}),
      std::pow(0x1p-10 / 0.001, 2), 1e-12);
  EXPECT_TRUE(std::isnan(of_x("target += 0 * log(x);").lp({-1})));
  EXPECT_TRUE(std::isnan(of_x("target += [0, 1] * log([x, -x])';").lp({-1})));
}

TEST(Loading, RefusesAConstraintThatMayFault) {
  EXPECT_THAT(refusal("parameters { real a; real<lower=(a > 0 ? {1, 2}[3] : 0)> b; }"),
              HasSubstr("wrong index"));
}

TEST(Branches, FaultOnlyWhereTheyAreTaken) {
  Loaded model = of_x(
      "vector[2] v = [1, 2]'; if (x > 0) target += v[3]; if (x < -5) fatal_error(\"too low\");");
  EXPECT_EQ(model.lp({-1}), 0);
  EXPECT_THAT([&] { model.lp({1}); },
              testing::ThrowsMessage<Error>(HasSubstr("the index 3 of v is out of range")));
  EXPECT_THAT([&] { model.lp({-6}); }, testing::ThrowsMessage<Error>(HasSubstr("too low")));
}

TEST(Rejections, SurvivePruningMergingAndCollapse) {
  for (const char* model :
       {"real unused = normal_lpdf(1 | 0, x);", "target += 0 * normal_lpdf(1 | 0, x);",
        "target += log_sum_exp(0, normal_lpdf(1 | 0, x));",
        "target += fmax(0, exponential_lpdf(1 | x));", "for (n in 1:99) 1 ~ normal(0, x);",
        "for (n in 1:99) n ~ normal(n * x, x);", "real unused = log1p(x);"}) {
    EXPECT_EQ(of_x(model).lp({-2}), -HUGE_VAL) << model;
    EXPECT_TRUE(std::isfinite(of_x(model).lp({2}))) << model;
  }
}

TEST(Rejections, ComeFromTheConstraintsOfTransformedParameters) {
  Loaded model(
      "parameters { real x, y; } transformed parameters { real<lower=0, upper=y> s = x; simplex[2] "
      "p = [x, 1 - x]'; }");
  EXPECT_EQ(model.lp({0, 2}), 0);
  EXPECT_THAT(model.plain({-1, 2}).rejection, HasSubstr("s is -1, but it must be at least 0"));
  for (const Reals& x : {Reals{-1, 2}, Reals{0.5, 0.25}, Reals{1.5, 2}})
    EXPECT_EQ(model.lp(x), -HUGE_VAL);
}

TEST(Mixtures, TakeObservationsThatOneComponentRulesOut) {
  Loaded model = of_x("target += log_mix(0.25, exponential_lpdf(-1 | x), normal_lpdf(-1 | x, 1));");
  EXPECT_DOUBLE_EQ(model.lp({1}), std::log(0.75) - 2 - kLogRootTwoPi);
  EXPECT_THAT(model.gradient({1}), ElementsAre(DoubleNear(-2, 1e-14)));
}

TEST(GeneratedQuantities, MayDoAnything) {
  Loaded model(R"(parameters { real x; } generated quantities {
    int n = 0;
    while (n < x) n += 1;
    real picked = {10, 20, 30}[n];
  })");
  EXPECT_FALSE(model.derived_is_traced());
  EXPECT_THAT(model.derived({1.5}), ElementsAre(2, 20));
  EXPECT_THAT([&] { model.derived({3.5}); }, testing::ThrowsMessage<Error>(HasSubstr("test:4:")));
}

TEST(GeneratedQuantities, DrawAnewForEachElementAndKeepTies) {
  Loaded model(R"(parameters { real x; } generated quantities {
    array[3] real y;
    for (n in 1:3) y[n] = normal_rng(x, 1);
    int tie = (bernoulli_rng(1) + 2 * bernoulli_rng(1)) / 10.0 == 0.3;
  })");
  ASSERT_TRUE(model.derived_is_traced());
  const Reals out = model.derived({0});
  EXPECT_NE(out[0], out[1]);
  EXPECT_NE(out[1], out[2]);
  EXPECT_EQ(out[3], 1);
  EXPECT_NE(model.derived({0}), out);
}

TEST(Loading, RefusesWhatDependsOnAParameter) {
  const auto message = [](const char* model) {
    return refusal(
        concat("functions { real f(real x) { return x < 1 ? x : f(x / 2); } } parameters { real x; "
               "}\nmodel { ",
               model, " }"));
  };
  EXPECT_THAT(message("target += {1, 2}[1 + (x > 0)];"),
              AllOf(HasSubstr("test:2:"), HasSubstr("an index depends on a parameter")));
  EXPECT_THAT(message("for (n in 1:(x > 0)) target += 1;"), HasSubstr("a loop's bound depends"));
  EXPECT_THAT(message("real y = x; while (y > 1) y /= 2;"),
              HasSubstr("a loop's condition depends"));
  EXPECT_THAT(message("while (1) { if (x > 0) break; }"), HasSubstr("the end of a loop depends"));
  EXPECT_THAT(message("target += f(x);"), HasSubstr("the depth of a recursion depends"));
}

TEST(Loading, NamesFaults) {
  const auto message = [](const char* statements) {
    return refusal(concat("transformed data { vector[2] v; ", statements, " }"));
  };
  EXPECT_THAT(message("v[3] = 1;"),
              AllOf(HasSubstr("the index 3 of v is out of range"), HasSubstr("^")));
  EXPECT_THAT(message("v = [1, 2, 3]';"), HasSubstr("size 3 cannot be assigned to v"));
  EXPECT_THAT(message("v += [1, 2, 3]';"), HasSubstr("are 2 and 3"));
  EXPECT_THAT(message("vector[-1] w;"), HasSubstr("must not be negative"));
  EXPECT_THAT(message("matrix[2000000000, 2000000000] w;"), HasSubstr("too large"));
  EXPECT_THAT(message("int n = 2147483647; n += 1;"), HasSubstr("overflows"));
  EXPECT_THAT(
      refusal("functions { int f(int n) { return f(n + 1); } } transformed data { int n = f(0); }"),
      HasSubstr("nested too deeply"));
}

TEST(Loading, NamesBadData) {
  const auto message = [](const std::string& text, const std::vector<Given>& data) {
    return refusal(text, data, MW_ERROR_DATA);
  };
  const std::string counts =
      "data { int N; vector<lower=0>[N] counts; } parameters { real<lower=0> a; } model { ";
  const Given zeros = {"counts", {5, 1, 0, 0}};
  EXPECT_THAT(message(counts + "counts ~ gamma(a, 1); }", {zeros}), HasSubstr("counts[3] is 0"));
  EXPECT_THAT(message(counts + "for (n in 2:N) target += gamma_lpdf(counts[n] | a, 1); }", {zeros}),
              HasSubstr("counts[3] is 0"));
  EXPECT_THAT(message(counts + "}", {{"counts", {5, -1}}}),
              HasSubstr("counts[2] is -1, but it must be at least 0"));
  EXPECT_THAT(message(counts + "}", {zeros, {"N", {3}, {}}}), HasSubstr("counts"));
  EXPECT_THAT(message("data { simplex[2] p; }", {{"p", {0.5, 0.25}}}), HasSubstr("must sum to 1"));
  EXPECT_THAT(message("data { real u; } parameters { real<lower=0, upper=u> x; }", {{"u", {-1}}}),
              HasSubstr("not below the upper bound -1"));
  EXPECT_THAT(message("transformed data { reject(\"needs \", 2, \" groups\"); }", {}),
              HasSubstr("needs 2 groups"));
}

TEST(Loading, InfersSizesThatAreNotGiven) {
  Loaded model("data { int N, K; matrix[N, K] X; } generated quantities { int n = N, k = K; }",
               {{"X", Reals(6), {3, 2}}});
  EXPECT_THAT(model.derived({}), ElementsAre(3, 2));
}

}  // namespace
}  // namespace mixwell::language
