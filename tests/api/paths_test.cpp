// How NUTS fits its trajectories to the posterior.
#include "api/harness.h"

namespace harness {
namespace {

// v is normal with this sd, and each x is normal with variance exp(v).
Model funnel(int count, double sd) {
  const std::string declarations = "real v; vector[" + std::to_string(count) + "] x;";
  return {declarations.c_str(), [=](const double* x, double* grad) {
            const double precision = std::exp(-x[0]);
            double squares = 0;
            for (int i = 1; i <= count; ++i) {
              grad[i] = -x[i] * precision;
              squares += x[i] * x[i] * precision;
            }
            grad[0] = (squares - count) / 2 - x[0] / (sd * sd);
            return -(squares + count * x[0] + x[0] * x[0] / (sd * sd)) / 2;
          }};
}

double divergences(const Draws& draws) {
  return mw_draws_diagnostic(draws.get(), MW_ALL_CHAINS, "divergences", Checked());
}

TEST(Paths, ANormalTakesLittleMoreThanOneGradientForAnIndependentDraw) {
  for (const Model& model : {Model("vector[12] x;", correlated_normals(12, 0.9)),
                             Model("vector[500] x;", normals(Reals(500, 3)))}) {
    const Draws draws = sample(model);
    EXPECT_LT(statistic(draws, "n_leapfrog__", "mean"), 1.6);
    EXPECT_GT(statistic(draws, "accept_stat__", "mean"), 0.9);
    EXPECT_GT(statistic(draws, "x[7]", "ess_bulk"), 2800);
    EXPECT_GT(statistic(draws, "x[7]", "ess_tail"), 2400);
    EXPECT_EQ(all_warnings(draws), "");
  }
}

// neck.
TEST(Paths, RefinedStepsReachTheNeckOfAFunnelInTheRightProportion) {
  const Model model = funnel(1, 2);
  const Draws draws = sample(model, {}, 40000);
  EXPECT_TRUE(has_moments(draws, "v", 0, 2));
  EXPECT_NEAR(statistic(draws, "v", "q1"), -2 * 2.326348, 4 * statistic(draws, "v", "mcse_q1"));
  EXPECT_LT(statistic(draws, "v", "mcse_q1"), 0.15);
  EXPECT_LT(10 * divergences(draws), divergences(sample(model, {{"adapt_paths", 0}}, 40000)));
}

TEST(Paths, AFunnelIsRightOrWarnedOf) {
  int trustworthy = 0;
  for (int64_t seed = 1; seed <= 10; ++seed) {
    const Draws draws = sample(funnel(9, 3), {{"seed", seed}});
    const auto near = [&](const char* which, const char* error, double value) {
      return std::abs(statistic(draws, "v", which) - value) < 4 * statistic(draws, "v", error);
    };
    const bool right = near("mean", "mcse_mean", 0) && near("q5", "mcse_q5", -4.934561) &&
                       near("q95", "mcse_q95", 4.934561);
    trustworthy += right || !all_warnings(draws).empty() ? 1 : 0;
  }
  EXPECT_EQ(trustworthy, 10);
}

TEST(Paths, ASlowCoordinateGetsSeveralTrajectoriesADraw) {
  const Model model = funnel(100, 0.5);
  const Draws draws = sample(model);
  EXPECT_TRUE(has_moments(draws, "v", 0, 0.5));
  EXPECT_GT(statistic(draws, "v", "ess_bulk"),
            2 * statistic(sample(model, {{"adapt_paths", 0}}), "v", "ess_bulk"));
}

TEST(Paths, TheTargetIsTheLeastAcceptance) {
  double last_step = INFINITY;
  for (const double target : {0.65, 0.8, 0.95}) {
    const Draws draws = sample(funnel(100, 0.5), {{"target_accept", target}, {"warmup", 500}}, 200);
    EXPECT_GT(statistic(draws, "accept_stat__", "mean"), target - 0.02);
    EXPECT_LT(statistic(draws, "stepsize__", "mean"), last_step);
    last_step = statistic(draws, "stepsize__", "mean");
  }
}

TEST(Paths, TextbookTrajectoriesAreWholeTrees) {
  for (const Settings& settings : {Settings{{"adapt_paths", 0}}, Settings{{"step_size", 0.4}},
                                   Settings{{"inverse_metric", 1.0}}}) {
    const Draws draws = sample(funnel(2, 1), settings, 200);
    const Reals depths = values(draws, "treedepth__");
    const Reals leapfrogs = values(draws, "n_leapfrog__");
    for (size_t i = 0; i < depths.size(); ++i) {
      ASSERT_GE(leapfrogs[i], std::exp2(depths[i]) - 1);
      ASSERT_LT(leapfrogs[i], std::exp2(depths[i] + 1));
    }
  }
}

TEST(Paths, RepeatsAndRefinementsSurviveCheckpointsAnywhere) {
  const Model whole = funnel(9, 3);
  const Draws unbroken = sample(whole, {{"chains", 1}}, 100);
  Sampler run = sampler(whole, {{"chains", 1}});
  Reals point(10);
  Reals gradient(10);
  size_t chain = 0;
  for (int told = 1, gap = 50; mw_sampler_ask(run.get(), 100, &chain, point.data(), Checked()) > 0;
       ++told) {
    double lp = 0;
    mw_model_log_density(whole.get(), point.data(), 1, MW_AT_DECLARED, &lp, gradient.data(),
                         Checked());
    mw_sampler_tell(run.get(), 1, &chain, &lp, gradient.data(), Checked());
    // The gaps grow, so that the longest iteration can finish in one.
    if (told < gap) continue;
    run = restore(whole, checkpoint(run));
    told = 0;
    gap += 17;
  }
  EXPECT_EQ(values(pull(run, 100)), values(unbroken));
}

}  // namespace
}  // namespace harness
