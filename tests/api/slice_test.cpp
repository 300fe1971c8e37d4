#include <numbers>

#include "api/harness.h"

namespace harness {
namespace {

const Settings kSlice = {{"sampler", "slice"}};

TEST(Slice, LearnsWidthsAtAnyScale) {
  const Model model("real a, b, c;", normals({1e-8, 1, 1e8}), 0);
  for (const Settings& settings : {kSlice, kSlice + Settings{{"scouts", 0}}}) {
    const Sampler run = sampler(model, settings);
    const Draws draws = pull(run, 1000);
    EXPECT_STREQ(mw_sampler_name(run.get()), "slice");
    EXPECT_THAT(names(draws), testing::ElementsAre("lp__", "accept_stat__", "a", "b", "c"));
    EXPECT_TRUE(has_moments(draws, "a", 0, 1e-8));
    EXPECT_TRUE(has_moments(draws, "b", 0, 1));
    EXPECT_TRUE(has_moments(draws, "c", 0, 1e8));
    EXPECT_LT(total(run, "evaluations") - total(run, "warmup_evaluations"), 4000 * 3 * 6.5);
    EXPECT_EQ(all_warnings(draws), "");
  }
}

TEST(Slice, IsRightWithoutWarmUpAndSaysThatItIsUntuned) {
  const Draws draws = sample(Model("real a, c;", normals({1e-8, 1e8}), 0),
                             kSlice + Settings{{"warmup", 0}, {"init", Init{"a", {0}}}});
  EXPECT_TRUE(has_moments(draws, "a", 0, 1e-8));
  EXPECT_TRUE(has_moments(draws, "c", 0, 1e8));
  EXPECT_THAT(warning(draws, MW_WARNING_WARMUP), HasSubstr("too short"));
}

// Doubling without its reversibility test gives the narrow piece too much.
TEST(Slice, WeighsSeparatePiecesRightly) {
  const Model model(
      "real x;",
      [](const double* x, double*) {
        return (x[0] > 0 && x[0] < 40) || (x[0] > 45 && x[0] < 50) ? 0 : -HUGE_VAL;
      },
      0);
  const double mean = (40 * 20 + 5 * 47.5) / 45;
  const double square = (std::pow(40, 3) + std::pow(50, 3) - std::pow(45, 3)) / 3 / 45;
  EXPECT_TRUE(
      has_moments(sample(model, kSlice + Settings{{"warmup", 0}, {"init", Init{"x", {1}}}}, 30000),
                  "x", mean, std::sqrt(square - mean * mean)));
}

TEST(Slice, ReachesTheTailsOfACauchy) {
  const Model model(
      "real x;", [](const double* x, double*) { return -std::log1p(x[0] * x[0]); }, 0);
  const Draws draws = sample(model, kSlice, 10000);
  EXPECT_NEAR(statistic(draws, "x", "q99"), std::tan(0.49 * std::numbers::pi),
              4 * statistic(draws, "x", "mcse_q99"));
  EXPECT_EQ(all_warnings(draws), "");
}

TEST(Slice, RecoversStructuredTypes) {
  const Model model(
      "simplex[3] p; ordered[2] o; unit_vector[3] u; corr_matrix[3] R; sum_to_zero_vector[3] z;",
      [](const double* x, double* grad) {
        return 3 * std::log(x[0]) + normals({1, 1})(x + 3, grad) + normals({1, 1, 1})(x + 17, grad);
      },
      0);
  const Draws draws = sample(model, kSlice, 2000);
  EXPECT_TRUE(has_moments(draws, "p[1]", 2.0 / 3, std::sqrt(8.0 / 252)));  // Dirichlet(4, 1, 1)
  EXPECT_TRUE(
      has_moments(draws, "o[2]", std::numbers::inv_sqrtpi, std::sqrt(1 - std::numbers::inv_pi)));
  EXPECT_TRUE(has_moments(draws, "u[3]", 0, std::sqrt(1.0 / 3)));
  EXPECT_TRUE(has_moments(draws, "R[3,2]", 0, 0.5));
  EXPECT_TRUE(has_moments(draws, "z[2]", 0, std::sqrt(2.0 / 3)));
  EXPECT_EQ(all_warnings(draws), "");
}

}  // namespace
}  // namespace harness
