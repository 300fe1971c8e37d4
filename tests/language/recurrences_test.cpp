// Linear recurrences and irregular indexing, against the plain evaluator and its differences.
#include <cmath>

#include "language/loaded.h"

namespace mixwell::language {
namespace {

Loaded load(const std::string& model, const Reals& y) {
  return Loaded(concat("data { int N; vector[N] y; } parameters { real a, b; vector[N] z; }",
                       "model { vector[N] x; x[1] = 1 + square(a);", model, " }"),
                {{"y", y}});
}

void check(const std::string& model, std::size_t n) {
  SCOPED_TRACE(concat(model, " at N = ", n));
  Random random;
  Loaded loaded = load(model, normal_numbers(n, random));
  Reals x = normal_numbers(2 + n, random);
  x[1] = 0.7;
  const double expected = loaded.plain(x).lp;
  Reals gradient;
  loaded.lp(x, &gradient);  // so that the workspace holds stale adjoints
  EXPECT_NEAR(loaded.lp(x, &gradient), expected, 1e-12 * std::abs(expected));
  for (const std::size_t i : {0UL, 1UL, 2UL, 3UL, 2 + n / 2, n, n + 1}) {
    const auto at = [&](double step) {
      Reals moved = x;
      moved[i] += step;
      return loaded.plain(moved).lp;
    };
    const double slope = (at(1e-5) - at(-1e-5)) / 2e-5;
    EXPECT_NEAR(gradient[i], slope, 1e-6 * std::abs(slope) + 1e-9 * std::abs(expected)) << i;
  }
}

TEST(Recurrences, AgreeHoweverTheyAreSpelled) {
  for (const char* step : {
           "x[t] = z[t] + b * x[t - 1];",
           "x[t] = a + b * (x[t - 1] - a) + z[t] * y[t];",
           "x[t] = x[t - 1] + b * (y[t] - x[t - 1]);",
           "x[t] = b * y[t] + (1 - b) * x[t - 1];",
           "x[t] = x[t - 1] + z[t];",
           "x[t] = tanh(y[t]) * x[t - 1] + a;",
           "x[t] = tanh(z[t]) * x[t - 1];",
           "x[t] = (x[t - 1] + z[t]) / (1 + b);",
           "x[t] = fma(b, x[t - 1], z[t]);",
           "x[t] = fma(x[t - 1], b, z[t]);",
           "real guess = a + b * x[t - 1]; x[t] = y[t] - guess; z[t] ~ normal(guess, 2);",
           "x[t] = t % 20 == 0 ? a : z[t] + b * x[t - 1];",
           "x[t] = z[t] + b * (t > 3 ? x[t - 3] : a);",
           "x[t] = z[t] + b * x[t - 1]; target += y[t] * x[t];",
           // These are no scans.
           "x[t] = z[t] + b * x[t - 1] - 0.3 * x[max(1, t - 2)];",
           "x[t] = z[t] + b * x[t %/% 2];",
           "x[t] = z[t] + b * tanh(x[t - 1]);",
       }) {
    for (const std::size_t n : {3, 9, 10, 17, 26, 64, 203})
      check(concat("for (t in 2:N) {", step, "} y ~ normal(x, 3);"), n);
  }
}

TEST(Recurrences, OneMayStartWhereAnotherEnds) {
  check(
      "for (t in 2:N) x[t] = z[t] + b * x[t - 1]; vector[N] w;"
      "for (t in 1:N) w[t] = t == 1 ? x[N] : x[t] + 0.5 * w[t - 1]; y ~ normal(w, 3);",
      50);
}

TEST(Recurrences, AVarianceCarriedAsItsRootIsAScanOnlyIfEveryRootIsChecked) {
  const std::string loop = "for (t in 2:N) x[t] = sqrt(3 + a * square(y[t]) + b * x[t - 1]^2);";
  const std::string checked = loop + "y ~ normal(0, x);";
  const std::string unchecked = loop + "y ~ normal(0, x[N]);";
  Reals y(100, 1);
  y[50] = 5;
  Reals x(102, 0.5);
  x[0] = -1;  // only the 51st variance is negative
  EXPECT_EQ(load(checked, y).lp(x), -HUGE_VAL);
  EXPECT_EQ(load(unchecked, y).lp(x), -HUGE_VAL);
  // Scalar code would count as one lane.
  EXPECT_GT(load(checked, y).density_program().size().lanes, 300);
  check("for (t in 2:N) x[t] = sqrt(1 + square(a * y[t]) + b * x[t - 1]^2); y ~ normal(0, x);", 99);
}

TEST(Recurrences, PowersOfTheSlopeMayOverflowWhereTheValuesDoNot) {
  Loaded loaded = load(
      "x[1] = a; for (t in 2:N) x[t] = z[t] + b * x[t - 1]; x[2] ~ std_normal();"
      "target += x[N] * x[N];",
      Reals(40));
  Reals x(42);
  x[1] = 1e200;
  EXPECT_EQ(loaded.lp(x), loaded.plain(x).lp);
  EXPECT_THAT(loaded.gradient(x), testing::Each(0));
}

TEST(Indexing, RunsAndRepeatsOfAnyLengthAreRead) {
  for (const char* index : {"1 + t % 11", "1 + t %/% 13", "t < 40 ? 2 : t - 7", "max(1, t - 1)"}) {
    for (const std::size_t n : {50, 2500}) {
      check(concat("for (t in 1:N) y[t] ~ student_t(4, z[", index, "] * z[t] + y[t] * a, b);"), n);
    }
  }
}

}  // namespace
}  // namespace mixwell::language
