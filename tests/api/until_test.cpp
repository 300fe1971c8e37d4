// Stopping rules. Time limits are tested by what they leave behind, never by the clock.
#include <chrono>
#include <thread>

#include "api/harness.h"

namespace harness {
namespace {

Draws until(const Sampler& run, double ess, double rhat = 0, size_t most = 0, double seconds = 0) {
  return {mw_sampler_pull_until(run.get(), ess, rhat, most, seconds, Checked()), mw_draws_free};
}

Draws cancelled_at_first_look(const Sampler& run, double ess) {
  const mw_progress_fn cancel = [](void* self, int32_t phase, uint64_t done, uint64_t total) {
    if (phase == MW_PHASE_SAMPLING && done == total) {
      mw_sampler_cancel(static_cast<mw_sampler*>(self));
    }
    return MW_OK;
  };
  mw_sampler_set_progress(run.get(), cancel, run.get(), Checked());
  Draws draws = until(run, ess);
  mw_sampler_set_progress(run.get(), nullptr, nullptr, Checked());
  return draws;
}

class Until : public testing::TestWithParam<Flavour> {
 protected:
  static Model model() {
    return GetParam().prepared(Model("vector[2] x;", correlated_normals(2, 0.6)));
  }
};
INSTANTIATE_TEST_SUITE_P(, Until, testing::ValuesIn(flavours()), testing::PrintToStringParamName());

TEST_P(Until, ReachesItsTargetsAndChangesOnlyTheLength) {
  const Sampler run = sampler(model(), GetParam().settings);
  const Draws draws = until(run, 1500, 1.005);
  EXPECT_EQ(mw_draws_stop_reason(draws.get()), MW_STOP_DONE);
  double lowest = INFINITY;
  for (const char* name : {"lp__", "x[1]", "x[2]"}) {
    lowest =
        std::min({lowest, statistic(draws, name, "ess_bulk"), statistic(draws, name, "ess_tail")});
    EXPECT_LE(statistic(draws, name, "rhat"), 1.005);
  }
  EXPECT_GE(lowest, 1500);
  EXPECT_LT(lowest, 4 * 1500);
  const size_t count = mw_draws_count(draws.get());
  EXPECT_EQ(values(join({draws, pull(run, 5)})),
            values(sample(model(), GetParam().settings, count + 5)));
}

TEST_P(Until, ATimeLimitThatIsOverAtOnceEndsWarmupAndTheSamplerGoesOn) {
  for (const size_t iterations : {0, 3, 40}) {
    Sampler run = sampler(model(), GetParam().settings + Settings{{"warmup", 1000000000}});
    if (iterations > 0) warm_up(run, iterations);
    EXPECT_EQ(mw_draws_stop_reason(until(run, 0, 0, 0, 1e-9).get()), MW_STOP_TIME_LIMIT);
    const Sampler restored = restore(model(), checkpoint(run));
    const Draws draws = pull(run, 20);
    EXPECT_THAT(warning(draws, MW_WARNING_WARMUP), HasSubstr("time limit"));
    EXPECT_EQ(values(pull(restored, 20)), values(draws));
  }
}

TEST_P(Until, ACancelledPullKeepsItsDrawsAndGoesOnToTheSameResult) {
  const Settings settings = GetParam().settings + Settings{{"keep_warmup", 1}};
  const Draws whole = until(sampler(model(), settings), 1500);
  const Sampler run = sampler(model(), settings);
  const Draws none = cancelled_at_first_look(run, 1500);
  EXPECT_EQ(mw_draws_stop_reason(none.get()), MW_STOP_CANCELLED);
  EXPECT_EQ(mw_draws_count(none.get()), 0);
  EXPECT_GT(mw_sampler_ready(run.get()), 0);

  const Sampler restored = restore(model(), checkpoint(run));
  for (const Draws& draws : {until(restored, 1500), join({none, until(run, 1500)})}) {
    EXPECT_EQ(values(draws), values(whole));
    EXPECT_EQ(values(warmup_of(draws, 0)), values(warmup_of(whole, 0)));
    EXPECT_EQ(all_warnings(draws), all_warnings(whole));
  }
}

TEST(StoppingRule, ATimeLimitReturnsAllThatIsReady) {
  const Sampler run = sampler(Model("real x;", normals({1})));
  cancelled_at_first_look(run, 1e9);
  ASSERT_EQ(mw_sampler_ready(run.get()), 1000);
  EXPECT_EQ(mw_draws_count(until(run, 0, 0, 300, 1e-9).get()), 300);
  EXPECT_EQ(mw_draws_count(until(run, 0, 0, 0, 1e-9).get()), 700);
}

TEST(StoppingRule, TheDefaultsLeaveNoWarning) {
  const Draws draws = until(sampler(Model("vector[5] x;", correlated_normals(5, 0.9), 0)), 0);
  EXPECT_EQ(all_warnings(draws), "");
}

TEST(StoppingRule, SaysThatDrawsRanOutWhereChainsNeverAgree) {
  const Model two_modes("real x;", [](const double* x, double* grad) {
    const double offset = x[0] - std::copysign(50, x[0]);
    grad[0] = -offset;
    return -offset * offset / 2;
  });
  const Draws draws = until(
      sampler(two_modes, {{"init", Init{"x", {50}}}, {"init", Init{"x", {-50}, 0}}}), 0, 0, 777);
  EXPECT_EQ(mw_draws_count(draws.get()), 777);
  EXPECT_EQ(mw_draws_stop_reason(draws.get()), MW_STOP_DRAW_LIMIT);
  EXPECT_THAT(warning(draws, MW_WARNING_STOPPED), HasSubstr("limit of 777 draws"));
  const Handle<mw_bytes> saved(mw_draws_save(draws.get(), Checked()), mw_bytes_free);
  const Draws loaded(
      mw_draws_load(mw_bytes_data(saved.get()), mw_bytes_size(saved.get()), Checked()),
      mw_draws_free);
  EXPECT_EQ(mw_draws_stop_reason(loaded.get()), MW_STOP_DRAW_LIMIT);
}

// Both values of g are equally likely, but it can leave 1 only when b is within a hair of 0.
TEST(StoppingRule, AnIntegerThatOthersHoldInPlaceIsNotEnough) {
  const Model spike("int<lower=0, upper=1> g; real b;", [](const double* x, double* grad) {
    const double sd = x[0] == 1 ? 10 : 0.001;
    return normals({sd})(x + 1, grad + 1) - std::log(sd);
  });
  int resting = 0;
  for (int64_t seed = 1; seed <= 12; ++seed) {
    const Draws draws = until(sampler(spike, {{"seed", seed}}), 0, 0, 1000);
    EXPECT_EQ(mw_draws_stop_reason(draws.get()), MW_STOP_DRAW_LIMIT) << seed;
    if (statistic(draws, "g", "mean") < 1) continue;
    ++resting;
    EXPECT_THAT(warning(draws, MW_WARNING_STUCK), HasSubstr("g never moved from 1"));
  }
  EXPECT_GT(resting, 0);
}

TEST(StoppingRule, ClearAssignmentsMayRest) {
  const Model mixture("ordered[2] mu; array[8] int<lower=0, upper=1> z;",
                      [](const double* x, double* grad) {
                        double lp = normals({10, 10})(x, grad);
                        for (int i = 0; i < 8; ++i) {
                          const auto k = static_cast<size_t>(x[2 + i]);
                          const double offset = (i < 4 ? -10 : 8) + 0.3 * i - x[k];
                          lp -= offset * offset / 2;
                          grad[k] += offset;
                        }
                        return lp;
                      });
  const Draws draws = until(sampler(mixture), 0, 0, 5000);
  EXPECT_EQ(statistic(draws, "z[8]", "mean"), 1);
  EXPECT_EQ(all_warnings(draws), "");
}

TEST(StoppingRule, AProposalThatNeverMovesAnIntegerIsNotEnough) {
  const auto model = [] {
    return Model("int<lower=1, upper=3> k, j; real x;",
                 [](const double* x, double* grad) { return normals({1})(x + 2, grad + 2); });
  };
  const auto too_far = [](const double* x, double* to, double*, mw_call*) {
    to[0] = x[0] + 10;
    return MW_OK;
  };
  const Settings one_start = {{"init", Init{"k", {1}}}, {"init", Init{"j", {1}}}};
  const Draws in_sweep = until(sampler(model().proposal(too_far, "k"), one_start), 0, 0, 1000);
  EXPECT_EQ(mw_draws_stop_reason(in_sweep.get()), MW_STOP_DRAW_LIMIT);
  EXPECT_THAT(warning(in_sweep, MW_WARNING_STUCK), HasSubstr("k never moved"));
  EXPECT_THAT(warning(in_sweep, MW_WARNING_ACCEPTANCE), HasSubstr("\"k\" accepted 0%"));

  const auto only_real = [](const double* x, double* to, double*, mw_call* call) {
    to[2] = x[2] + 6 * mw_random_uniform(mw_call_random(call)) - 3;
    return MW_OK;
  };
  const Draws alone = until(sampler(model().proposal(only_real), one_start), 0, 0, 5000);
  EXPECT_EQ(mw_draws_stop_reason(alone.get()), MW_STOP_DRAW_LIMIT);
  EXPECT_THAT(warning(alone, MW_WARNING_STUCK), HasSubstr("k never moved"));
}

TEST(StoppingRule, DoubtAboutAnIntegerEndsWhenItMoves) {
  bool free = false;
  const Model model = Model(
                          "int<lower=0, upper=1> k;", [](const double*, double*) { return 0.0; }, 0)
                          .gibbs("k", [&](const double* x, double* k, mw_call*) {
                            *k = free ? 1 - x[0] : 0;
                            return MW_OK;
                          });
  const Sampler run = sampler(model);
  const Draws first = pull(run, 200);
  EXPECT_THAT(warning(first, MW_WARNING_STUCK), HasSubstr("k never moved"));
  free = true;
  EXPECT_EQ(warning(join({first, pull(run, 200)}), MW_WARNING_STUCK), "");
}

TEST(StoppingRule, AnEndlessWarmupLeavesTimeForDraws) {
  const Model slow("real x;", [](const double* x, double* grad) {
    std::this_thread::sleep_for(std::chrono::microseconds(20));
    return normals({1})(x, grad);
  });
  const Draws draws = until(sampler(slow, {{"warmup", 1000000000}}), INFINITY, 0, 10, 1);
  EXPECT_EQ(mw_draws_count(draws.get()), 10);
  EXPECT_THAT(warning(draws, MW_WARNING_WARMUP), HasSubstr("time limit"));
}

TEST(StoppingRule, CanBeCancelled) {
  const Sampler run = sampler(Model("real x;", normals({1})));
  const mw_progress_fn cancel = [](void*, int32_t, uint64_t, uint64_t) { return MW_ABORT; };
  mw_sampler_set_progress(run.get(), cancel, nullptr, Checked());
  EXPECT_EQ(mw_draws_stop_reason(until(run, 0, 0, 0, 1000).get()), MW_STOP_CANCELLED);
}

TEST(StoppingRule, RefusesWhatCannotBeMet) {
  const Sampler run = sampler(Model("real x;", normals({1})));
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [&] { until(run, -1); }), HasSubstr("ESS"));
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [&] { until(run, 0, 0.01); }), HasSubstr("R-hat"));
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [&] { until(run, 0, 0, 0, NAN); }),
              HasSubstr("time limit"));
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [] { until(sampler(Model("real x;", 0U)), 0); }),
              HasSubstr("ask and tell"));
}

}  // namespace
}  // namespace harness
