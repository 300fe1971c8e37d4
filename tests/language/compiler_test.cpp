// What the compiler makes of a model, by the size of the program and not by the clock.
#include <cmath>

#include "language/loaded.h"

namespace mixwell::language {
namespace {

constexpr std::size_t kRows = 2000;

class Regression : public testing::Test {
 protected:
  Regression() {
    Random random;
    data_ = {{"y", normal_numbers(kRows, random)},
             {"X", normal_numbers(3 * kRows, random), {kRows, 3}},
             {"g", Reals(kRows)},
             {"k", Reals(kRows)}};
    for (double& group : data_[2].values) group = static_cast<double>(1 + random() % 3);
    for (double& outcome : data_[3].values) outcome = static_cast<double>(random() % 2);
  }

  Loaded load(const std::string& model) const {
    return Loaded(concat("data { int N; vector[N] y; matrix[N, 3] X; array[N] int g, k; }",
                         "parameters { real a; vector[3] b; real s; } model { ", model, " }"),
                  data_);
  }

  graph::Program::Size size_of(const std::string& model) const {
    Loaded loaded = load(model);
    EXPECT_NEAR(loaded.lp(x_), loaded.plain(x_).lp, 1e-9) << model;
    return loaded.density_program().size();
  }

  std::vector<Given> data_;
  Reals x_ = {0.1, 0.2, -0.3, 0.4, 1.5};
};

TEST_F(Regression, LoopsCompileToTheirVectorisedSpelling) {
  const auto vectorised = size_of("k ~ bernoulli_logit(a + X * b);");
  EXPECT_EQ(vectorised.steps, 2);
  for (const char* loops : {
           "for (n in 1:N) k[n] ~ bernoulli_logit(a + X[n] * b);",
           "for (n in 1:N) { real eta = a; for (j in 1:3) eta += X[n, j] * b[j]; k[n] ~ "
           "bernoulli_logit(eta); }",
           "vector[N] eta; for (n in 1:N) eta[n] = a; for (j in 1:3) for (n in 1:N) eta[n] += b[j] "
           "* X[n, j]; k ~ bernoulli_logit(eta);",
           "vector[N] eta = rep_vector(a, N); for (j in 1:3) eta += X[:, j] * b[j]; k ~ "
           "bernoulli_logit(eta);",
           "real sum = 0; for (n in 1:N) sum += bernoulli_logit_lpmf(k[n] | X[n] * b + a); target "
           "+= sum;",
       }) {
    EXPECT_EQ(size_of(loops).steps, vectorised.steps) << loops;
    EXPECT_EQ(size_of(loops).lanes, vectorised.lanes) << loops;
  }
}

TEST_F(Regression, ASumUnderABranchIsNoRecurrence) {
  const auto size = size_of(
      "real sum = 0; for (n in 1:N) { real e = y[n] - a; if (e > 0) sum -= e; else sum += 2 * e; } "
      "target += sum;");
  EXPECT_GE(size.lanes, (size.steps - 2) * kRows);
}

TEST_F(Regression, AScaledMatrixStaysData) {
  EXPECT_LE(size_of("k ~ bernoulli_logit(a * X * b);").lanes, 3 * kRows);
}

TEST_F(Regression, EqualRowsBecomeWeights) {
  EXPECT_LT(size_of("for (n in 1:N) k[n] ~ bernoulli_logit(b[g[n]] * exp(a));").lanes, 30);
}

TEST_F(Regression, NormalLikelihoodsCollapse) {
  for (const char* model :
       {"y ~ normal(a + X * b, s);", "for (n in 1:N) y[n] ~ normal(b[g[n]] + a * X[n, 1], exp(s));",
        "y ~ normal(X * b, 1 + square(X[:, 2]));", "y ~ normal(exp(b[g]), s + b[g]);"}) {
    EXPECT_LT(size_of(model).lanes, 50) << model;
  }
}

TEST_F(Regression, AnOffsetOfABillionChangesNothing) {
  // Multiples of 2^-20, so that adding the offset is exact.
  for (double& y : data_[0].values) y = std::round(y * 0x1p20) / 0x1p20;
  x_[0] = 0.125;
  for (const char* model :
       {"y ~ normal(a + X * b, s);", "y ~ normal(a, s);",
        "for (n in 1:N) target += fmin(0, normal_lpdf(y[n] | a + X[n] * b, s));"}) {
    const Reals plain = load(model).gradient(x_);
    for (double& y : data_[0].values) y += 1e9;
    const Reals offset = load(model).gradient({x_[0] + 1e9, x_[1], x_[2], x_[3], x_[4]});
    for (double& y : data_[0].values) y -= 1e9;
    // The posterior sds are about 0.03, so this moves no mean by more than 1e-4 of one.
    EXPECT_THAT(offset, testing::Pointwise(testing::DoubleNear(3e-3), plain)) << model;
  }
}

TEST_F(Regression, WideRecurrencesRunLevelByLevel) {
  const auto size = size_of("vector[N] h = y; for (t in 1:5) h = tanh(h * a); target += h;");
  EXPECT_LT(size.steps, 15);
  EXPECT_GE(size.lanes, 10 * kRows);
}

}  // namespace
}  // namespace mixwell::language
