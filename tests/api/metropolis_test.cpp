#include "api/harness.h"

namespace harness {
namespace {

Model exponential() {
  return {"real<lower=0> x;", [](const double* x, double*) { return -x[0]; }, 0};
}

TEST(Metropolis, ARejectionRepeatsTheStateAndEveryProposalIsRecorded) {
  const Draws draws = sample(exponential(),
                             {{"proposal_scales", 2.0},
                              {"record_proposals", 1},
                              {"chains", 1},
                              {"warmup", 0},
                              {"init", Init{"x", {0.1}}}},
                             20000);
  const Reals x = values(draws, "x");
  const Reals proposed = values(draws, "x.proposal__");
  const Reals accepted = values(draws, "accepted__");
  double previous = 0.1;
  double squared_steps = 0;
  int outside = 0;
  for (size_t i = 0; i < x.size(); previous = x[i++]) {
    ASSERT_EQ(x[i], accepted[i] == 1 ? proposed[i] : previous);
    ASSERT_GT(x[i], 0);
    outside += proposed[i] <= 0 ? 1 : 0;
    squared_steps += std::pow(proposed[i] - previous, 2);
  }
  EXPECT_GT(outside, 1000);
  EXPECT_NEAR(std::sqrt(squared_steps / 20000), 2, 0.04);  // the scale acts on the declared value
  EXPECT_TRUE(has_moments(draws, "x", 1, 1));
}

TEST(Metropolis, AcceptanceMatchesItsClosedForm) {
  const Draws draws = sample(Model("real x;", normals({1})), {{"proposal_scales", 3.0}}, 20000);
  EXPECT_NEAR(mw_draws_diagnostic(draws.get(), MW_ALL_CHAINS, "acceptance_rate", Checked()),
              2 / M_PI * std::atan(2.0 / 3), 0.008);
}

TEST(Metropolis, TheHastingsTermCorrectsAnAsymmetricProposal) {
  const auto mean_with = [](double correction) {
    Model gamma(
        "real<lower=0> x;", [](const double* x, double*) { return 2 * std::log(x[0]) - x[0]; }, 0);
    gamma.proposal([=](const double* x, double* to, double* log_ratio, mw_call* call) {
      const double step = mw_random_normal(mw_call_random(call));
      to[0] = x[0] * std::exp(step);
      *log_ratio = correction * step;
      return MW_OK;
    });
    return sample(gamma, {}, 10000);
  };
  EXPECT_TRUE(has_moments(mean_with(1), "x", 3, std::sqrt(3)));
  EXPECT_TRUE(has_moments(mean_with(0), "x", 2, std::sqrt(2)));  // what leaving it out would give
}

TEST(Metropolis, AProposalMayKeepASimplex) {
  Model dirichlet(
      "simplex[2] p;", [](const double* x, double*) { return 2 * std::log(x[0]); }, 0);
  dirichlet.proposal([](const double*, double* to, double*, mw_call* call) {
    to[0] += mw_random_uniform(mw_call_random(call)) - 0.5;
    to[1] = 1 - to[0];
    return MW_OK;
  });
  EXPECT_TRUE(has_moments(sample(dirichlet, {}, 5000), "p[1]", 0.75, std::sqrt(3.0 / 80)));
  EXPECT_THAT(failure(MW_ERROR_OPTION,
                      [&] {
                        sampler(dirichlet, {{"proposal_scales", 0.1}});
                      }),
              HasSubstr("its own proposal"));
  EXPECT_THAT(failure(MW_ERROR_OPTION,
                      [] {
                        sampler(Model("simplex[2] p;", 0), {{"proposal_scales", 0.1}});
                      }),
              HasSubstr("values of p would never satisfy"));
}

TEST(Metropolis, WholeNumbersStayWhole) {
  Model model(
      "real<lower=0> k; real mu;",
      [](const double* x, double* grad) {
        return x[0] == std::floor(x[0]) ? -x[0] + normals({1})(x + 1, grad) : -HUGE_VAL;
      },
      0);
  model.proposal([](const double*, double* to, double*, mw_call* call) {
    to[0] += std::round(mw_random_normal(mw_call_random(call)));
    to[1] += mw_random_normal(mw_call_random(call));
    return MW_OK;
  });
  const double p = 1 - std::exp(-1);  // of a geometric distribution
  EXPECT_TRUE(has_moments(sample(model, {{"init", Init{"k", {5}}}}, 10000), "k", 1 / p,
                          std::sqrt(1 - p) / p));
}

TEST(Metropolis, ANanRatioIsAnError) {
  Model model = exponential();
  model.proposal([](const double*, double*, double* log_ratio, mw_call*) {
    *log_ratio = NAN;
    return MW_OK;
  });
  EXPECT_THAT(failure(MW_ERROR_DENSITY, [&] { sample(model); }), HasSubstr("log ratio of NaN"));
}

TEST(Metropolis, BadScalesWarn) {
  const Model model("real x;", normals({1}));
  EXPECT_NE(warning(sample(model, {{"proposal_scales", 1e-4}}), MW_WARNING_ACCEPTANCE), "");
  EXPECT_NE(warning(sample(model, {{"proposal_scales", 1e4}}), MW_WARNING_ACCEPTANCE), "");
}

TEST(AdaptiveMetropolis, LearnsTheCovariance) {
  const Sampler run = sampler(Model("vector[5] x;", correlated_normals(5, 0.99), 0));
  const Draws draws = pull(run, 2000);
  EXPECT_TRUE(has_moments(draws, "x[3]", 0, 1));
  EXPECT_GT(statistic(draws, "x[3]", "ess_bulk"), 800);  // scales alone would give about 10
  Reals covariance(25);
  mw_sampler_inverse_metric(run.get(), 0, covariance.data(), 25, Checked());
  EXPECT_NEAR(covariance[1] / std::sqrt(covariance[0] * covariance[6]), 0.99, 0.01);
}

TEST(AdaptiveMetropolis, LearnsScalesAloneInManyDimensions) {
  Reals sds(201);
  for (size_t i = 0; i < sds.size(); ++i) sds[i] = std::pow(10.0, static_cast<double>(i % 5) - 2);
  const Sampler run =
      sampler(Model("vector[201] x;", normals(sds), 0), {{"scouts", 0}, {"keep", "x[1]"}});
  warm_up(run, SIZE_MAX);
  Reals variances(sds.size());
  mw_sampler_inverse_metric(run.get(), 0, variances.data(), variances.size(), Checked());
  for (size_t i = 0; i < sds.size(); ++i) EXPECT_NEAR(std::sqrt(variances[i]) / sds[i], 1, 0.4);
}

TEST(AdaptiveMetropolis, RecordsProposalsAsDeclaredValues) {
  const Draws draws = sample(exponential(), {{"record_proposals", 1}, {"chains", 1}}, 200);
  const Reals accepted = values(draws, "accepted__");
  const Reals x = values(draws, "x");
  const Reals proposed = values(draws, "x.proposal__");
  for (size_t i = 0; i < x.size(); ++i) EXPECT_EQ(x[i] == proposed[i], accepted[i] == 1);
}

}  // namespace
}  // namespace harness
