// Sweeps over blocks of reals.
#include <algorithm>
#include <numbers>
#include <span>

#include "api/harness.h"

namespace harness {
namespace {

using testing::Each;
using testing::ElementsAre;

double uniform(mw_call* call) { return mw_random_uniform(mw_call_random(call)); }
double normal(mw_call* call) { return mw_random_normal(mw_call_random(call)); }

double gamma_draw(double shape, double rate, mw_call* call) {
  const double* args[] = {&shape, &rate};
  double value = 0;
  mw_random_draw(mw_call_random(call), "gamma", args, nullptr, &value, 1, Checked());
  return value;
}

// The normal-gamma distribution: tau ~ gamma(4, 2), and mu ~ normal(1, 1 / sqrt(tau)).
Model normal_gamma() {
  return {"real mu; real<lower=0> tau;", [](const double* x, double* grad) {
            const double rate = 2 + (x[0] - 1) * (x[0] - 1) / 2;
            grad[0] = x[1] * (1 - x[0]);
            grad[1] = 3.5 / x[1] - rate;
            return 3.5 * std::log(x[1]) - rate * x[1];
          }};
}

mw_status draw_mu(const double* x, double* out, mw_call* call) {
  out[0] = 1 + normal(call) / std::sqrt(x[1]);
  return MW_OK;
}

mw_status draw_tau(const double* x, double* out, mw_call* call) {
  out[0] = gamma_draw(4.5, 2 + (x[0] - 1) * (x[0] - 1) / 2, call);
  return MW_OK;
}

mw_status scale_tau(const double* x, double* to, double* log_ratio, mw_call* call) {
  *log_ratio = normal(call);
  to[1] = x[1] * std::exp(*log_ratio);
  return MW_OK;
}

void expect_normal_gamma(const Draws& draws) {
  EXPECT_TRUE(has_moments(draws, "mu", 1, std::sqrt(2.0 / 3)));
  EXPECT_TRUE(has_moments(draws, "tau", 2, 1));
}

double sampling_evaluations(const Sampler& run) {
  return total(run, "evaluations") - total(run, "warmup_evaluations");
}

TEST(Gibbs, ConjugateDrawsNeedOneEvaluationASweep) {
  const Sampler run = sampler(normal_gamma().gibbs("mu", draw_mu).gibbs("tau", draw_tau));
  const Draws draws = pull(run, 10000);
  expect_normal_gamma(draws);
  EXPECT_STREQ(mw_sampler_name(run.get()), "blocks");
  EXPECT_EQ(sampling_evaluations(run), 40000);
  EXPECT_EQ(all_warnings(draws), "");

  const double mu = values(draws, "mu")[5];
  const double tau = values(draws, "tau")[5];
  EXPECT_NEAR(values(draws, "lp__")[5], 4.5 * std::log(tau) - (2 + (mu - 1) * (mu - 1) / 2) * tau,
              1e-12);
}

TEST(Gibbs, ValuesTravelInTheOrderOfTheNamesAndStayExact) {
  Model model("real<lower=0> a; vector<lower=-7, upper=1e9>[2] b; real c;",
              [](const double* x, double* grad) { return normals({1})(x + 3, grad + 3); });
  model.gibbs("b[2], a, b[1]", [](const double* x, double* out, mw_call*) {
    EXPECT_THAT(std::span(out, 3), ElementsAre(x[2], x[0], x[1]));
    std::ranges::copy(Reals{0.1, 5, 0}, out);
    return MW_OK;
  });
  const Draws draws = sample(model, {}, 20);
  EXPECT_THAT(values(draws, "a"), Each(5));
  EXPECT_THAT(values(draws, "b[1]"), Each(0));
  EXPECT_THAT(values(draws, "b[2]"), Each(0.1));
}

TEST(Blocks, EveryPairOfUpdatesHasTheRightJacobians) {
  for (const std::string update : {"nuts", "hmc", "metropolis", "slice"}) {
    SCOPED_TRACE(update);
    const Settings settings = {{"sampler", update.c_str()}};
    expect_normal_gamma(sample(normal_gamma().gibbs("mu", draw_mu), settings, 5000));
    expect_normal_gamma(sample(normal_gamma().gibbs("tau", draw_tau), settings, 5000));
    expect_normal_gamma(sample(normal_gamma().proposal(scale_tau, "tau"), settings, 5000));
    expect_normal_gamma(sample(normal_gamma(), settings + Settings{{"blocks", "tau: nuts"}}, 5000));
  }
  expect_normal_gamma(
      sample(normal_gamma().gibbs("mu", draw_mu).proposal(scale_tau, "tau"), {}, 5000));
}

TEST(Blocks, AGradientIsRenewedOnlyAfterAnotherBlockHasMoved) {
  const auto extra_evaluations = [](const Model& model) {
    const Sampler run = sampler(model);
    const Draws draws = pull(run, 500);
    EXPECT_THAT(names(draws), ElementsAre("lp__", "accept_stat__", "stepsize__", "treedepth__",
                                          "n_leapfrog__", "divergent__", "mu", "tau"));
    return sampling_evaluations(run) - std::round(2000 * statistic(draws, "n_leapfrog__", "mean"));
  };
  EXPECT_EQ(extra_evaluations(normal_gamma().gibbs("tau", draw_tau)), 2000);
  const auto refuse = [](const double*, double*, mw_call*) { return MW_REJECT; };
  EXPECT_EQ(extra_evaluations(normal_gamma().gibbs("tau", refuse)), 0);
}

TEST(Blocks, AParameterMayBeInSeveral) {
  // Trajectories never cross between these modes, and the proposal does nothing else.
  Model model("real x;", [](const double* x, double* grad) {
    grad[0] = std::copysign(20, x[0]) - x[0];
    return std::log(x[0] > 0 ? 0.75 : 0.25) - grad[0] * grad[0] / 2;
  });
  model.proposal([](const double* x, double* to, double*, mw_call*) {
    to[0] = -x[0];
    return MW_OK;
  });
  EXPECT_TRUE(has_moments(sample(model, {{"blocks", "x: nuts"}}, 3000), "x", 10, std::sqrt(301)));
  expect_normal_gamma(sample(normal_gamma(), {{"blocks", "mu, tau: nuts; tau: slice"}}, 3000));
}

TEST(Blocks, AProposalKeepsTheLengthOfAUnitVectorsCoordinates) {
  Model model("unit_vector[3] u;", [](const double* x, double* grad) {
    grad[0] = 2;
    return 2 * x[0];
  });
  model.proposal([](const double* x, double* to, double*, mw_call*) {
    to[1] = -x[1];
    return MW_OK;
  });
  const Draws draws = sample(model, {{"blocks", "u: slice"}}, 10000);
  const double mean = 1 / std::tanh(2) - 0.5;  // of a von Mises-Fisher distribution
  EXPECT_TRUE(has_moments(draws, "u[1]", mean, std::sqrt(1 - mean - mean * mean)));
  // The squared length is chi-square with 3 degrees of freedom.
  EXPECT_NEAR(statistic(draws, "lp__", "mean"), 2 * mean - 1.5, 0.04);
}

TEST(Blocks, BoundsMayDependOnAnotherBlock) {
  // Uniform on a triangle.
  const auto triangle = [] {
    return Model(mw_model_from_text(
        "parameters { real<lower=0, upper=1> a; real<lower=0, upper=a> b; }", nullptr, Checked()));
  };
  const auto draw_a = [](const double* x, double* out, mw_call* call) {
    out[0] = std::lerp(x[1], 1.0, uniform(call));
    return MW_OK;
  };
  const auto draw_b = [](const double* x, double* out, mw_call* call) {
    out[0] = x[0] * uniform(call);
    return MW_OK;
  };
  for (const Draws& draws : {sample(triangle(), {{"blocks", "a: slice"}}, 4000),
                             sample(triangle(), {{"blocks", "b: metropolis"}}, 4000),
                             sample(triangle().gibbs("a", draw_a), {}, 4000),
                             sample(triangle().gibbs("b", draw_b), {}, 4000)}) {
    EXPECT_TRUE(has_moments(draws, "a", 2.0 / 3, std::sqrt(1.0 / 18)));
    EXPECT_TRUE(has_moments(draws, "b", 1.0 / 3, std::sqrt(1.0 / 18)));
  }
  EXPECT_THAT(failure(MW_ERROR_DENSITY, [&] { sample(triangle().gibbs("a", draw_b)); }),
              HasSubstr("but it must be at most"));
}

TEST(Blocks, OnlyCallbacksMayTakeAnOrderedVectorApart) {
  const auto ordered = [] { return Model("ordered[2] o;", normals({1, 1})); };
  Model model = ordered().gibbs("o[1]", [](const double* x, double* out, mw_call* call) {
    out[0] = normal(call);
    return out[0] < x[1] ? MW_OK : MW_REJECT;
  });
  EXPECT_TRUE(has_moments(sample(model, {}, 3000), "o[2]", std::numbers::inv_sqrtpi,
                          std::sqrt(1 - std::numbers::inv_pi)));
  EXPECT_THAT(failure(MW_ERROR_OPTION,
                      [&] {
                        sampler(ordered(), {{"blocks", "o[1]: slice"}});
                      }),
              HasSubstr("only part of the ordered o"));
}

TEST(Blocks, ItemsOfAnArrayOfSimplexesMayPartButNotTheirElements) {
  const auto simplexes = [] {
    return Model("array[2] simplex[2] p;", [](const double* x, double* grad) {
      grad[0] = 2 / x[0];
      return 2 * std::log(x[0]);
    });
  };
  const Draws draws = sample(simplexes(), {{"blocks", "p[2,1], p[2, 2]: slice"}}, 2000);
  EXPECT_TRUE(has_moments(draws, "p[1,1]", 0.75, std::sqrt(3.0 / 80)));
  EXPECT_TRUE(has_moments(draws, "p[2,1]", 0.5, std::sqrt(1.0 / 12)));
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [&] { sampler(simplexes().gibbs("p[2,1]", draw_mu)); }),
              HasSubstr("only part of the simplex p[2]"));
}

TEST(Gibbs, ABadDrawIsAnErrorButOneThatRoundsOntoABoundIsDropped) {
  const auto drawing = [](double value) {
    return normal_gamma().gibbs("tau", [=](const double* x, double* out, mw_call* call) {
      out[0] = value;
      return uniform(call) < 0.1 ? MW_OK : draw_tau(x, out, call);
    });
  };
  EXPECT_THAT(
      failure(MW_ERROR_DENSITY, [&] { sample(drawing(-1)); }),
      HasSubstr("Gibbs draw of \"tau\" breaks a constraint: tau is -1, but it must be at least 0"));
  EXPECT_THAT(failure(MW_ERROR_DENSITY, [&] { sample(drawing(NAN)); }), HasSubstr("tau is NaN"));
  expect_normal_gamma(sample(drawing(0), {}, 3000));
  expect_normal_gamma(sample(drawing(HUGE_VAL), {}, 3000));

  Model counts("int<lower=1, upper=3> k;", normals({1}));
  counts.gibbs("k", [](const double*, double* out, mw_call*) {
    out[0] = 1.5;
    return MW_OK;
  });
  EXPECT_THAT(failure(MW_ERROR_DENSITY, [&] { sample(counts); }), HasSubstr("be a whole number"));
}

TEST(Gibbs, ADrawOfZeroDensityIsAnError) {
  Model model("real a, b;", [](const double* x, double* grad) {
    return x[0] < 3 ? normals({1, 1})(x, grad) : -HUGE_VAL;
  });
  model.gibbs("a", [](const double*, double* out, mw_call*) {
    out[0] = 4;
    return MW_OK;
  });
  for (const char* update : {"nuts", "slice"}) {
    EXPECT_THAT(failure(MW_ERROR_DENSITY,
                        [&] {
                          sample(model, {{"sampler", update}});
                        }),
                HasSubstr("After the Gibbs draws of \"a\", the density is zero at a = 4"));
  }
  model.gibbs("b", [](const double*, double*, mw_call*) { return MW_OK; });
  EXPECT_THAT(failure(MW_ERROR_DENSITY, [&] { sample(model); }),
              HasSubstr("After the Gibbs draws of \"a\", \"b\", the density is zero"));
}

TEST(Blocks, AProposalThatTouchesAnotherBlockIsAnError) {
  EXPECT_THAT(
      failure(MW_ERROR_DENSITY, [] { sample(normal_gamma().proposal(scale_tau, "mu")); }),
      AllOf(HasSubstr("The proposal for \"mu\" changes tau"), HasSubstr("only its own block")));
}

TEST(Blocks, NutsSitsOutWhereAnotherBlockHasMadeTheGradientNan) {
  const auto nan_above = [](double limit) {
    return Model("real a, b;", [=](const double* x, double* grad) {
      const double lp = normals({1, 1})(x, grad);
      if (x[0] > limit) grad[1] = NAN;
      return lp;
    });
  };
  const Draws draws = sample(nan_above(1), {{"blocks", "a: slice"}}, 3000);
  EXPECT_TRUE(has_moments(draws, "a", 0, 1));
  EXPECT_TRUE(has_moments(draws, "b", 0, 1));
  EXPECT_THAT(warning(draws, MW_WARNING_NAN), HasSubstr("the gradient is NaN"));

  const Model always = nan_above(3).gibbs("a", [](const double*, double* out, mw_call*) {
    out[0] = 4;
    return MW_OK;
  });
  EXPECT_THAT(failure(MW_ERROR_DENSITY, [&] { sample(always); }), HasSubstr("unable to move"));
}

TEST(Blocks, TheGradientIsCheckedOnlyWhereItIsUsed) {
  const Model model("real a, b;", [](const double* x, double* grad) {
    const double lp = normals({1, 1})(x, grad);
    grad[0] = 0;
    return lp;
  });
  EXPECT_EQ(all_warnings(sample(model, {{"blocks", "a: slice"}})), "");
  EXPECT_THAT(all_warnings(warm_up(sampler(model, {{"blocks", "b: slice"}}), 0)),
              HasSubstr("The gradient looks wrong for a"));
}

TEST(Blocks, EachLearnsItsOwnMetricAndAWarmStartKeepsThem) {
  const Model model("vector[2] a; real b; vector[2] c;", [](const double* x, double* grad) {
    return correlated_normals(2, 0.99)(x, grad) + normals({1e-6})(x + 2, grad + 2) +
           correlated_normals(2, -0.9)(x + 3, grad + 3);
  });
  const Settings settings = {{"blocks", "c: metropolis; b: slice"}};
  const Sampler run = sampler(model, settings);
  EXPECT_EQ(all_warnings(pull(run, 1000)), "");
  Reals covariance(25);
  mw_sampler_inverse_metric(run.get(), 0, covariance.data(), 25, Checked());
  EXPECT_NEAR(covariance[1], 0.99, 0.3);
  EXPECT_NEAR(std::log10(covariance[12]), -12, 0.5);
  EXPECT_NEAR(covariance[19], -0.9, 0.3);
  EXPECT_EQ(covariance[4], 0);

  const Sampler again =
      sampler(model, settings + Settings{{"warm_start", warm_start(run)}, {"warmup", 0}});
  EXPECT_EQ(all_warnings(pull(again, 1000)), "");
  Reals kept(25);
  mw_sampler_inverse_metric(again.get(), 0, kept.data(), 25, Checked());
  for (const size_t i : {0, 1, 12, 18, 19}) EXPECT_NEAR(kept[i] / covariance[i], 1, 1e-9);
  EXPECT_EQ(statistic(again, 0, "step_size"), statistic(run, 0, "step_size"));
}

// The walk takes hundreds of sweeps to arrive, and b's scale changes a thousandfold on the way.
Model drifting() {
  Model model("real a, b;", [](const double* x, double* grad) {
    const double precision = std::exp(-x[0] / 10);
    grad[1] = -x[1] * precision;
    return -x[0] * x[0] / 2 - x[1] * x[1] * precision / 2 - x[0] / 20;
  });
  return model.proposal(
      [](const double*, double* to, double*, mw_call* call) {
        to[0] += normal(call);
        return MW_OK;
      },
      "a");
}

TEST(Blocks, OneThatFinishedTooSoonWarmsUpAgain) {
  for (const char* update : {"nuts", "metropolis"}) {
    for (const double start : {-150, 150}) {
      for (const Settings& length : {Settings(), Settings{{"warmup", 1000}}}) {
        const Settings settings =
            length +
            Settings{{"sampler", update}, {"init", Init{"a", {start}}}, {"init", Init{"b", {0}}}};
        const Sampler run = sampler(drifting(), settings);
        const Draws draws = pull(run, 4000);
        EXPECT_TRUE(has_moments(draws, "b", 0, std::exp(1.0 / 400)));
        EXPECT_EQ(all_warnings(draws), "");
        EXPECT_LT(sampling_evaluations(run), 16000 * 6);
        if (length.empty()) continue;
        EXPECT_EQ(total(run, "warmup_iterations"), 4000);

        Sampler broken = sampler(drifting(), settings);
        for (int k = 0; k < 30; ++k) {
          warm_up(broken, 31);
          broken = restore(drifting(), checkpoint(broken));
        }
        EXPECT_EQ(values(pull(broken, 4000)), values(draws));
      }
    }
  }
}

TEST(Blocks, AGivenWarmUpCountsSweeps) {
  const Model model("vector[3] a; real b, c;", normals({1, 1, 1, 1, 1}));
  for (const int64_t length : {0, 1, 7, 150}) {
    const Sampler run = sampler(model, {{"blocks", "a: metropolis; b: slice"}, {"warmup", length}});
    pull(run, 1);
    EXPECT_EQ(total(run, "warmup_iterations"), 4 * length);
  }
}

TEST(Blocks, APlanOrOptionThatCannotBeFollowedIsRefused) {
  const Model model("real a, b; int<lower=0, upper=1> k;", normals({1, 1}));
  const auto refusal = [&](const Settings& settings) {
    return failure(MW_ERROR_OPTION, [&] { sampler(model, settings); });
  };
  for (const char* text : {"a", "a: nuts b: slice", ": nuts", "a, b"}) {
    EXPECT_THAT(refusal({{"blocks", text}}), HasSubstr("Write parameters, a colon and an update"));
  }
  EXPECT_THAT(refusal({{"blocks", "a: slize"}}), HasSubstr("Did you mean \"slice\""));
  EXPECT_THAT(refusal({{"blocks", "c: slice"}}), HasSubstr("no variable named \"c\""));
  EXPECT_THAT(refusal({{"blocks", "k: nuts"}}), HasSubstr("it is an int"));
  EXPECT_THAT(refusal({{"blocks", "a: discrete"}}), HasSubstr("it is real"));
  EXPECT_THAT(refusal({{"blocks", "a, b: slice"}, {"max_depth", 5}}),
              HasSubstr("no block has such an update"));
  EXPECT_THAT(refusal({{"blocks", "a, b: slice"}, {"sampler", "nuts"}}),
              HasSubstr("every parameter is an int or has another update"));
  EXPECT_THAT(refusal({{"proposal_scales", 1}}), HasSubstr("not for a sweep"));
  EXPECT_THAT(refusal({{"start", "laplace"}}), HasSubstr("k is an int"));
  EXPECT_THAT(refusal({{"record_proposals", 1}}), HasSubstr("not for a sweep"));
  EXPECT_THAT(failure(MW_ERROR_OPTION,
                      [] {
                        sampler(Model("real a, b;", 0), {{"blocks", "a: nuts"}});
                      }),
              HasSubstr("needs a gradient"));
  EXPECT_THAT(
      failure(
          MW_ERROR_OPTION,
          [] {
            sampler(normal_gamma().prior(normals({1})).gibbs("mu", draw_mu), {{"prior_only", 1}});
          }),
      HasSubstr("are from the posterior"));
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [] { normal_gamma().gibbs("tua", draw_tau); }),
              HasSubstr("no variable named \"tua\""));
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [] { normal_gamma().gibbs(" ", draw_tau); }),
              HasSubstr("no names"));
}

TEST(Blocks, OneBlockOfEverythingIsThatSampler) {
  EXPECT_EQ(values(sample(normal_gamma(), {{"blocks", " tau, mu : slice ;\n"}}, 20)),
            values(sample(normal_gamma(), {{"sampler", "slice"}}, 20)));
}

}  // namespace
}  // namespace harness
