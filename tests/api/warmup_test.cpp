// What warm-up learns, how long it takes, and when it warns.
#include "api/harness.h"

namespace harness {
namespace {

using testing::Each;
using testing::Gt;
using testing::Le;
using testing::Lt;

Reals inverse_metric(const Sampler& run, size_t count) {
  Reals out(count);
  mw_sampler_inverse_metric(run.get(), 0, out.data(), count, Checked());
  return out;
}

// Independent standard normals whose mean is known to within `sd`.
LogDensity tight_mean(size_t n, double sd) {
  return [=](const double* x, double* grad) {
    double mean = 0;
    for (size_t i = 0; i < n; ++i) mean += x[i] / static_cast<double>(n);
    double lp = -mean * mean / (2 * sd * sd);
    for (size_t i = 0; i < n; ++i) {
      lp -= x[i] * x[i] / 2;
      grad[i] = -x[i] - mean / (sd * sd * static_cast<double>(n));
    }
    return lp;
  };
}

TEST(Warmup, EveryLengthKeepsToTheScale) {
  const Model model("real x;", normals({0.001}));
  for (int64_t length = 0; length <= 200; ++length) {
    SCOPED_TRACE(length);
    const Sampler run = sampler(model, {{"warmup", length}, {"chains", 2}});
    const Draws draws = pull(run, 400);
    EXPECT_EQ(total(run, "warmup_iterations"), 2 * length);
    EXPECT_LT(statistic(run, 0, "step_size") * std::sqrt(inverse_metric(run, 1)[0]), 0.005);
    EXPECT_EQ(warning(draws, MW_WARNING_WARMUP).empty(), length >= 50);
    if (length >= 50) {
      EXPECT_NEAR(statistic(draws, "x", "sd"), 0.001, 0.0002);
    }
  }
}

TEST(Warmup, EveryLengthWorksWithoutAGradient) {
  const Model model("real x;", normals({0.001}), 0);
  for (int64_t length = 0; length <= 200; ++length) {
    SCOPED_TRACE(length);
    const Sampler run = sampler(model, {{"warmup", length}});
    const Draws draws = pull(run, 1000);
    EXPECT_EQ(total(run, "warmup_iterations"), 4 * length);
    EXPECT_NEAR(statistic(draws, "x", "sd"), 0.001, 0.0003);
    if (length < 10 || length > 150) {
      EXPECT_EQ(warning(draws, MW_WARNING_WARMUP).empty(), length > 150);
    }
  }
}

TEST(Warmup, TheRankFollowsTheEvidence) {
  const Sampler independent = sampler(Model("vector[100] x;", normals(Reals(100, 3))));
  warm_up(independent, SIZE_MAX);
  EXPECT_EQ(total(independent, "metric_rank"), 0);

  const Model tied("vector[100] x;", tight_mean(100, 0.001));
  const Sampler low_rank = sampler(tied, {{"chains", 1}});
  const Sampler diagonal = sampler(tied, {{"chains", 1}, {"metric", "diagonal"}});
  EXPECT_LT(5 * statistic(pull(low_rank, 200), "n_leapfrog__", "mean"),
            statistic(pull(diagonal, 200), "n_leapfrog__", "mean"));
  EXPECT_GT(total(low_rank, "metric_rank"), 0);
  EXPECT_EQ(total(diagonal, "metric_rank"), 0);
}

TEST(Warmup, ADenseMetricIsANormalsCovariance) {
  const Sampler run =
      sampler(Model("vector[4] x;", correlated_normals(4, 0.9)), {{"metric", "dense"}});
  warm_up(run, SIZE_MAX);
  const Reals matrix = inverse_metric(run, 16);
  for (int i = 0; i < 16; ++i) EXPECT_NEAR(matrix[i], std::pow(0.9, std::abs(i % 4 - i / 4)), 1e-6);
}

TEST(Warmup, AGivenMetricAndStepAreUsedAsTheyAre) {
  const Model model("vector[2] x;", correlated_normals(2, 0.9));
  for (const Reals& given : {Reals{1.5, 0.9, 0.9, 1}, Reals{0.25, 0.5}}) {
    const Sampler run = sampler(model, {{"inverse_metric", given}, {"step_size", 0.4}});
    const Draws draws = pull(run, 2000);
    EXPECT_THAT(inverse_metric(run, given.size()),
                testing::Pointwise(testing::DoubleNear(1e-12), given));
    EXPECT_THAT(values(draws, "stepsize__"), Each(0.4));
    EXPECT_TRUE(has_moments(draws, "x[1]", 0, 1));
    EXPECT_EQ(warning(draws, MW_WARNING_WARMUP), "");
  }
}

TEST(Warmup, TheStepIsTunedToTheTarget) {
  const Model model("vector[20] x;", normals(Reals(20, 1)));
  // Circular steps would be exact here, whatever their size.
  for (const Setting& sampler : {Setting{"adapt_paths", 0}, Setting{"step_jitter", 0.1}}) {
    for (const double target : {0.65, 0.8, 0.95}) {
      const Draws draws = sample(model, {sampler, {"target_accept", target}, {"warmup", 500}}, 500);
      EXPECT_NEAR(statistic(draws, "accept_stat__", "mean"), target, 0.06) << sampler.first;
    }
  }
}

TEST(Warmup, TrajectoriesHaveTheGivenLength) {
  const Model model("vector[3] x;", correlated_normals(3, 0.999));
  EXPECT_THAT(values(sample(model, {{"leapfrog_steps", 3}}), "n_leapfrog__"), Each(3));
  const Draws cut = sample(model, {{"max_depth", 2}, {"metric", "diagonal"}});
  EXPECT_THAT(values(cut, "treedepth__"), Each(Le(2)));
  EXPECT_NE(warning(cut, MW_WARNING_TREE_DEPTH), "");
}

TEST(Warmup, AFunnelWarns) {
  const Model funnel("real v; vector[9] x;", [](const double* x, double* grad) {
    const double lp = normals(Reals(9, std::exp(x[0] / 2)))(x + 1, grad + 1);
    grad[0] = -x[0] / 9 - 4.5 - lp;
    return lp - 4.5 * x[0] - x[0] * x[0] / 18;
  });
  for (int64_t seed = 1; seed <= 3; ++seed)
    EXPECT_NE(all_warnings(sample(funnel, {{"seed", seed}})), "");
}

TEST(Warmup, IsKeptApartAndMarked) {
  const Sampler run = sampler(Model("real x;", normals({1})), {{"keep_warmup", 1}});
  const Draws draws = pull(run, 1000);
  EXPECT_EQ(mw_draws_count(draws.get()), 1000);
  EXPECT_EQ(all_warnings(draws), "");
  const Draws warmup = warmup_of(draws, 2);
  EXPECT_EQ(mw_draws_count(warmup.get()), statistic(run, 2, "warmup_iterations"));
  EXPECT_NE(warning(warmup, MW_WARNING_WARMUP_DRAWS), "");
}

class WarmStart : public testing::TestWithParam<uint32_t> {
 protected:
  // Correlated normals with sd 0.01, around `centre`.
  static LogDensity narrow(double centre) {
    return [=](const double* x, double* grad) {
      double z[3];
      for (int i = 0; i < 3; ++i) z[i] = (x[i] - centre) * 100;
      const double lp = correlated_normals(3, 0.95)(z, grad);
      for (int i = 0; i < 3; ++i) grad[i] *= 100;
      return lp;
    };
  }

  void SetUp() override {
    cold_ = sampler(Model("vector[2] a; real b;", narrow(50), GetParam()));
    pull(cold_, 1);
    saved_ = warm_start(cold_);
  }

  Sampler cold_;
  Saved saved_;
};
INSTANTIATE_TEST_SUITE_P(WithAndWithoutGradient, WarmStart, testing::Values(MW_HAS_GRADIENT, 0));

TEST_P(WarmStart, ReadaptsBrieflyToSimilarData) {
  const Sampler warm = sampler(Model("vector[2] a; real b;", narrow(50.005), GetParam()),
                               {{"warm_start", saved_}, {"seed", 2}});
  const Draws draws = pull(warm, 2000);
  EXPECT_TRUE(has_moments(draws, "b", 50.005, 0.01));
  EXPECT_EQ(all_warnings(draws), "");
  EXPECT_LT(total(warm, "warmup_evaluations"), total(cold_, "warmup_evaluations") / 4);
}

TEST_P(WarmStart, LearnsAgainWhenThePosteriorHasChanged) {
  const Draws draws = sample(Model("vector[2] a; real b;", normals({1e-3, 1, 30}), GetParam()),
                             {{"warm_start", saved_}}, 2000);
  EXPECT_TRUE(has_moments(draws, "a[1]", 0, 1e-3));
  EXPECT_TRUE(has_moments(draws, "b", 0, 30));
  EXPECT_EQ(all_warnings(draws), "");
}

TEST(StaleWarmStart, IsNoticedInOneCoordinateOfMany) {
  for (const char* name : {"nuts", "hmc"}) {
    Reals sds(50, 1);
    const Sampler cold = sampler(Model("vector[50] x;", normals(sds)), {{"sampler", name}});
    pull(cold, 1);
    sds[7] = 30;
    const Draws draws = sample(Model("vector[50] x;", normals(sds)),
                               {{"sampler", name}, {"warm_start", warm_start(cold)}});
    EXPECT_GT(statistic(draws, "x[8]", "ess_bulk"), 1000) << name;
  }
}

TEST_P(WarmStart, MatchesByName) {
  Reals first;
  const Model changed(
      "real b; real extra; vector[1] a;",
      [&](const double* x, double* grad) {
        if (first.empty()) first.assign(x, x + 3);
        const double shifted[] = {x[0] - 50, x[1], x[2] - 50};
        return normals({0.01, 5, 0.01})(shifted, grad);
      },
      GetParam());
  const Draws last = pull(cold_, 1);
  const Draws draws = sample(changed, {{"warm_start", warm_start(cold_)}}, 2000);
  EXPECT_THAT(first, testing::ElementsAre(values(last, "b")[0], AllOf(Gt(-2), Lt(2)),
                                          values(last, "a[1]")[0]));
  EXPECT_TRUE(has_moments(draws, "extra", 0, 5));

  const Sampler reordered = sampler(Model("real b; vector[1] a;", normals({1, 1}), GetParam()),
                                    {{"warm_start", saved_}, {"warmup", 0}});
  warm_up(reordered, 0);
  const Reals before = inverse_metric(cold_, 9);
  EXPECT_THAT(inverse_metric(reordered, 4),
              testing::Pointwise(testing::DoubleNear(1e-15),
                                 Reals{before[8], before[2], before[2], before[0]}));
}

TEST_P(WarmStart, FallsBackWhereTheOldPositionIsNowImpossible) {
  const Model moved(
      "vector[2] a; real<upper=10> b;",
      [](const double* x, double* grad) {
        return x[0] > 10 ? -HUGE_VAL : normals({1, 1, 1})(x, grad);
      },
      GetParam());
  EXPECT_TRUE(has_moments(sample(moved, {{"warm_start", saved_}}, 2000), "a[1]", 0, 1));
}

TEST_P(WarmStart, RefusesWhatItCannotUse) {
  const Model other("real c;", normals({1}), GetParam());
  EXPECT_THAT(failure(MW_ERROR_OPTION,
                      [&] {
                        sampler(other, {{"warm_start", saved_}});
                      }),
              HasSubstr("another model"));
  EXPECT_THAT(failure(MW_ERROR_BYTES,
                      [&] {
                        sampler(other, {{"warm_start", checkpoint(cold_)}});
                      }),
              HasSubstr("a checkpoint, not a warm start"));
  EXPECT_THAT(failure(MW_ERROR_STATE, [&] { warm_start(sampler(other)); }),
              HasSubstr("not finished warm-up"));
}

}  // namespace
}  // namespace harness
