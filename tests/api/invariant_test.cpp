// A chain's draws depend on the model, the options, the seed and its number, and on nothing else.
#include <algorithm>
#include <numeric>
#include <set>

#include "api/harness.h"

namespace harness {
namespace {

constexpr uint32_t kFlags = MW_HAS_GRADIENT | MW_THREAD_SAFE;
constexpr size_t kSize = 3;

double posterior(const double* x, double* grad) {
  static const LogDensity normal = correlated_normals(kSize, 0.6);
  return normal(x, grad);
}

mw_status predict(const double* x, double* out, mw_call* call) {
  out[0] = x[0] + x[2] * mw_random_normal(mw_call_random(call));
  return MW_OK;
}

mw_status draw_first(const double* x, double* out, mw_call* call) {
  out[0] = 0.6 * x[1] + 0.8 * mw_random_normal(mw_call_random(call));
  return MW_OK;
}

std::vector<Flavour> flavours_and_sweeps() {
  std::vector<Flavour> all = flavours();
  all.insert(
      all.end(),
      {{"pooled_blocks", {{"blocks", "x: metropolis; s: metropolis"}}},
       {"every_update", {{"blocks", "x[1]: slice; x[2]: hmc; s: metropolis"}, {"pool_warmup", 0}}},
       {"gibbs_and_few_values", {}, 0, "vector[2] x; int<lower=0, upper=3> s;", true},
       {"more_values", {}, 0, "vector[2] x; int<lower=-20, upper=20> s;"},
       {"many_values", {}, 1, "vector[2] x; int<lower=-9999, upper=9999> s;"}});
  return all;
}

class Invariant : public testing::TestWithParam<Flavour> {
 protected:
  static const char* declarations() {
    return GetParam().declarations ? GetParam().declarations : "vector[2] x; real<lower=0> s;";
  }
  static Model finished(Model model) {
    if (GetParam().gibbs) model.gibbs("x[1]", draw_first);
    return GetParam().prepared(model.derived("real y;", predict));
  }
  static Model model() { return finished(Model(declarations(), posterior, kFlags)); }
  static Settings settings() {
    return GetParam().settings + Settings{{"thin", 4}, {"keep_warmup", 1}, {"threads", 1}};
  }

  static void expect_the_usual(const Draws& draws) {
    const Draws usual = sample(model(), settings(), 30);
    EXPECT_EQ(values(draws), values(usual));
    for (size_t k = 0; k < 4; ++k)
      EXPECT_EQ(values(warmup_of(draws, k)), values(warmup_of(usual, k)));
  }
};
INSTANTIATE_TEST_SUITE_P(, Invariant, testing::ValuesIn(flavours_and_sweeps()),
                         testing::PrintToStringParamName());

TEST_P(Invariant, Threads) {
  for (const int64_t threads : {2, 4}) {
    expect_the_usual(sample(model(), settings() + Settings{{"threads", threads}}, 30));
  }
}

TEST_P(Invariant, Portions) {
  const Sampler run = sampler(model(), settings());
  expect_the_usual(
      join({pull(run, 0), warm_up(run, 33), pull(run, 7), pull(run, 11), pull(run, 12)}));
}

TEST_P(Invariant, CheckpointsBetweenCalls) {
  Sampler run = sampler(model(), settings());
  std::vector<Draws> parts;
  for (size_t iterations = 0; total(run, "warmed_up") < 4; iterations += 3) {
    run = restore(model(), checkpoint(run));
    parts.push_back(warm_up(run, iterations));
  }
  for (const size_t count : {7, 11, 12}) {
    run = restore(model(), checkpoint(run), {{"threads", 3}});
    parts.push_back(pull(run, count));
  }
  expect_the_usual(join(parts));

  const Sampler unbroken = sampler(model(), settings());
  pull(unbroken, 30);
  EXPECT_EQ(total(run, "evaluations"), total(unbroken, "evaluations"));
}

TEST_P(Invariant, CheckpointsInTheMiddleOfAnything) {
  int calls = 0;
  Model interrupted(declarations(), [&](const double* x, double* lp, double* grad, mw_call*) {
    *lp = posterior(x, grad);
    return ++calls % 97 == 0 ? MW_ABORT : MW_OK;
  });
  interrupted.derived("real y;", [&](const double* x, double* out, mw_call* call) {
    return ++calls % 97 == 0 ? MW_ABORT : predict(x, out, call);
  });
  if (GetParam().gibbs) {
    interrupted.gibbs("x[1]", [&](const double* x, double* out, mw_call* call) {
      return ++calls % 97 == 0 ? MW_ABORT : draw_first(x, out, call);
    });
  }
  interrupted = GetParam().prepared(interrupted);

  Sampler run = sampler(interrupted, settings());
  std::vector<Draws> parts;
  double saved = -1;
  for (size_t missing = 30; missing > 0; missing -= mw_draws_count(parts.back().get())) {
    parts.push_back(pull(run, missing));
    if (parts.size() % 3 == 0) continue;
    // A restored sampler takes its unfinished steps again, and a fitted start's are long.
    const Sampler restored = restore(interrupted, checkpoint(run));
    if (const double done = total(restored, "evaluations"); done > std::exchange(saved, done))
      run = restored;
  }
  EXPECT_GT(parts.size(), 20);
  expect_the_usual(join(parts));
}

TEST_P(Invariant, AskAndTellInAnyOrder) {
  const Model external = finished(Model(declarations(), kFlags));
  Sampler run = sampler(external, settings());
  size_t chains[4];
  double points[4 * kSize];
  for (size_t round = 0;; ++round) {
    if (round % 500 == 499) run = restore(external, checkpoint(run));
    const size_t waiting = mw_sampler_ask(run.get(), 30, chains, points, Checked());
    if (waiting == 0) break;
    // Last first, and the first only every other time.
    for (size_t i = waiting; i-- > round % 2;) {
      double gradient[kSize];
      const double lp = posterior(points + i * kSize, gradient);
      mw_sampler_tell(run.get(), 1, chains + i, &lp, gradient, Checked());
    }
  }
  expect_the_usual(pull(run, 30));
}

TEST_P(Invariant, OtherChains) {
  const Draws all = sample(model(), settings(), 30);
  const Draws third = sample(model(), settings() + Settings{{"chains", 1}, {"first_chain", 3}}, 30);
  const std::string name = GetParam().name;
  const bool pooled = name == "adaptive_metropolis" || name == "pooled_blocks";
  EXPECT_EQ(values(third) == chain_values(all, nullptr, 2), !pooled);
}

TEST_P(Invariant, WhatIsKept) {
  const Draws all = sample(model(), GetParam().settings, 120);
  const Draws few =
      sample(model(), GetParam().settings + Settings{{"thin", 4}, {"keep", "y, x[2]"}}, 30);
  const Draws thinned(mw_draws_slice(all.get(), 3, 120, 4, Checked()), mw_draws_free);
  EXPECT_THAT(names(few),
              AllOf(testing::Contains("lp__"), testing::Not(testing::Contains("x[1]"))));
  EXPECT_EQ(values(few, "x[2]"), values(thinned, "x[2]"));
  EXPECT_EQ(values(few, "y"), values(thinned, "y"));
}

TEST_P(Invariant, TuningIsFrozenAfterWarmUp) {
  const Sampler run = sampler(model(), GetParam().settings);
  const auto tuning = [&] {
    Reals state(kSize * kSize + 1);
    mw_sampler_inverse_metric(run.get(), 0, state.data(), kSize * kSize, nullptr);
    state.back() = statistic(run, 0, "step_size");
    return state;
  };
  warm_up(run, SIZE_MAX);
  const Reals before = tuning();
  pull(run, 200);
  EXPECT_THAT(tuning(), testing::Pointwise(testing::NanSensitiveDoubleNear(0), before));
}

TEST(Streams, SeedsAndChainsAreUnrelated) {
  const Model model("real x;", normals({1}), kFlags);
  std::vector<Reals> streams;
  for (const int64_t seed : {0LL, 1LL, 2LL, (1LL << 32) + 1}) {
    const Draws draws = sample(model, {{"seed", seed}, {"threads", 1}}, 2000);
    EXPECT_EQ(values(draws), values(sample(model, {{"seed", seed}, {"threads", 4}}, 2000)));
    for (size_t k = 0; k < 4; ++k) streams.push_back(chain_values(draws, "x", k));
  }
  std::set<double> seen;
  for (size_t a = 0; a < streams.size(); ++a) {
    for (const double x : std::set<double>(streams[a].begin(), streams[a].end())) {
      ASSERT_TRUE(seen.insert(x).second);
    }
    for (size_t b = 0; b < a; ++b) {
      EXPECT_NEAR(
          std::inner_product(streams[a].begin(), streams[a].end(), streams[b].begin(), 0.0) / 2000,
          0, 0.13);
    }
  }
}

TEST(Streams, ADrawnSeedCanBeGivenAgain) {
  const Model model("real x;", normals({1}));
  const Sampler first(mw_sampler_new(model.get(), nullptr, Checked()), mw_sampler_free);
  const Sampler second(mw_sampler_new(model.get(), nullptr, Checked()), mw_sampler_free);
  const int64_t seed = mw_sampler_seed(first.get());
  EXPECT_NE(seed, mw_sampler_seed(second.get()));
  EXPECT_EQ(values(pull(first, 10)), values(sample(model, {{"seed", seed}}, 10)));
}

TEST(Streams, EveryCallHasItsOwnNumbers) {
  std::set<double> seen;
  size_t calls = 0;
  const auto note = [&](mw_call* call) {
    seen.insert(mw_random_uniform(mw_call_random(call)));
    ++calls;
    return MW_OK;
  };
  Model model("real x;", [&](const double* x, double* lp, double* grad, mw_call* call) {
    *lp = normals({1})(x, grad);
    return note(call);
  });
  model.derived("real y;", [&](const double*, double*, mw_call* call) { return note(call); });
  sample(model, {}, 100);
  EXPECT_EQ(seen.size(), calls);
}

}  // namespace
}  // namespace harness
