// Draws against closed forms.
#include <numbers>

#include "api/harness.h"

namespace harness {
namespace {

class EverySampler : public testing::TestWithParam<Flavour> {
 protected:
  static Draws run(const Model& model, const Settings& settings = {}) {
    return sample(GetParam().prepared(model), GetParam().settings + settings, 20000);
  }
};
INSTANTIATE_TEST_SUITE_P(, EverySampler, testing::ValuesIn(flavours()),
                         testing::PrintToStringParamName());

TEST_P(EverySampler, RecoversBoundedDistributions) {
  // Gamma(3, 2), Beta(2, 5), and minus an exponential with rate 1.
  const Model model("real<lower=0> g; real<lower=0, upper=1> b; real<upper=0> e;",
                    [](const double* x, double* grad) {
                      grad[0] = 2 / x[0] - 2;
                      grad[1] = 1 / x[1] - 4 / (1 - x[1]);
                      grad[2] = 1;
                      return 2 * std::log(x[0]) - 2 * x[0] + std::log(x[1]) +
                             4 * std::log1p(-x[1]) + x[2];
                    });
  const Draws draws = run(model);
  EXPECT_TRUE(has_moments(draws, "g", 1.5, std::sqrt(0.75)));
  EXPECT_TRUE(has_moments(draws, "b", 2.0 / 7, std::sqrt(10.0 / 392)));
  EXPECT_TRUE(has_moments(draws, "e", -1, 1));
}

TEST_P(EverySampler, AddsThePriorOrSamplesItAlone) {
  Model model("real mu;", [](const double* x, double* grad) {
    grad[0] = 2 - x[0];
    return -(x[0] - 2) * (x[0] - 2) / 2;
  });
  model.prior(normals({1}));
  EXPECT_TRUE(has_moments(run(model), "mu", 1, std::sqrt(0.5)));
  EXPECT_TRUE(has_moments(run(model, {{"prior_only", 1}}), "mu", 0, 1));
}

TEST_P(EverySampler, RejectsNanAndSaysSo) {
  const Draws draws = run(Model("real x;", [](const double* x, double* grad) {
    grad[0] = -x[0];
    return x[0] > 1 ? NAN : -x[0] * x[0] / 2;
  }));
  EXPECT_TRUE(has_moments(draws, "x", -0.28760, std::sqrt(0.62969)));
  EXPECT_THAT(warning(draws, MW_WARNING_NAN), AllOf(HasSubstr("% of the evaluations"),
                                                    HasSubstr("the log density is NaN at x = ")));
}

TEST(Posteriors, NanGradientIsRejectedAndTheStepStaysFinite) {
  const Sampler run = sampler(Model("real x;", [](const double* x, double* grad) {
    grad[0] = x[0] > 1 ? NAN : -x[0];
    return -x[0] * x[0] / 2;
  }));
  const Draws draws = pull(run, 10000);
  EXPECT_TRUE(has_moments(draws, "x", -0.28760, std::sqrt(0.62969)));
  EXPECT_THAT(warning(draws, MW_WARNING_NAN), HasSubstr("the gradient is NaN at x = "));
  for (size_t k = 0; k < 4; ++k) {
    EXPECT_THAT(statistic(run, k, "step_size"), AllOf(testing::Gt(0.05), testing::Lt(2)));
  }
}

class EveryDefault : public testing::TestWithParam<uint32_t> {};
INSTANTIATE_TEST_SUITE_P(WithAndWithoutGradient, EveryDefault, testing::Values(MW_HAS_GRADIENT, 0));

TEST_P(EveryDefault, IsChosenByTheGradientAndRunsClean) {
  const Sampler run = sampler(Model("vector[2] x;", correlated_normals(2, 0.9), GetParam()));
  EXPECT_STREQ(mw_sampler_name(run.get()), GetParam() ? "nuts" : "metropolis");
  EXPECT_EQ(all_warnings(pull(run, 1000)), "");
}

TEST_P(EveryDefault, RecoversScalesSixteenDecadesApart) {
  for (int64_t seed = 1; seed <= 5; ++seed) {
    const Draws draws =
        sample(Model("real a, b, c;", normals({1e-8, 1, 1e8}), GetParam()), {{"seed", seed}}, 2000);
    EXPECT_TRUE(has_moments(draws, "a", 0, 1e-8));
    EXPECT_TRUE(has_moments(draws, "b", 0, 1));
    EXPECT_TRUE(has_moments(draws, "c", 0, 1e8));
  }
}

TEST_P(EveryDefault, ReachesANarrowPosteriorFarFromItsBound) {
  for (const double mean : {1e4, 1e6}) {
    // The location and scale of 1000 observations with sd 10.
    const Model model(
        "real<lower=0> m, s;",
        [=](const double* x, double* grad) {
          const double squares = 1000 * (100 + (x[0] - mean) * (x[0] - mean)) / (x[1] * x[1]);
          grad[0] = 1000 * (mean - x[0]) / (x[1] * x[1]);
          grad[1] = (squares - 1000) / x[1];
          return -squares / 2 - 1000 * std::log(x[1]);
        },
        GetParam());
    EXPECT_TRUE(has_moments(sample(model, {}, 2000), "m", mean, std::sqrt(100.0 / 996)));
    const Model known(
        "real<lower=0> m;",
        [=](const double* x, double* grad) {
          const double centred = x[0] - mean;
          return normals({1})(&centred, grad);
        },
        GetParam());
    EXPECT_TRUE(has_moments(sample(known, {}, 2000), "m", mean, 1));
  }
}

TEST_P(EveryDefault, WarnsOfMassThatRoundsOntoABound) {
  for (const double shape : {0.0, 0.05}) {
    const Model beta(
        "real x; real<lower=0, upper=1> p;",
        [=](const double* x, double* grad) {
          grad[1] = 4 / x[1] + (1 - shape) / (1 - x[1]);
          return normals({1})(x, grad) + 4 * std::log(x[1]) + (shape - 1) * std::log1p(-x[1]);
        },
        GetParam());
    const Draws draws = sample(beta);
    EXPECT_THAT(warning(draws, MW_WARNING_IMPROPER), HasSubstr("p came so near its bound"));
    EXPECT_EQ(warning(draws, MW_WARNING_GRADIENT), "");
  }
}

TEST_P(EveryDefault, NeverShowsAPointThatRoundsOntoABound) {
  const Model beta(
      "real<lower=0, upper=1> p;",
      [](const double* x, double* grad) {
        EXPECT_TRUE(x[0] > 0 && x[0] < 1);
        grad[0] = 9.5 / x[0] + 0.5 / (1 - x[0]);
        return 9.5 * std::log(x[0]) - 0.5 * std::log1p(-x[0]);
      },
      GetParam());
  // From this start the first steps go past the last double below 1.
  for (const Settings& start : {Settings(), Settings{{"init", Init{"p", {1 - 0x1p-53}}}}}) {
    EXPECT_TRUE(has_moments(sample(beta, start, 5000), "p", 10.5 / 11, std::sqrt(5.25 / 121 / 12)));
  }
}

TEST_P(EveryDefault, RecoversStructuredTypes) {
  const Model model(
      "simplex[3] p; ordered[2] o; unit_vector[3] u; corr_matrix[3] R; sum_to_zero_vector[3] z;",
      [](const double* x, double* grad) {
        grad[0] = 3 / x[0];
        return 3 * std::log(x[0]) + normals({1, 1})(x + 3, grad + 3) +
               normals({1, 1, 1})(x + 17, grad + 17);
      },
      GetParam());
  const Draws draws = sample(model, {}, GetParam() ? 3000 : 20000);
  EXPECT_TRUE(has_moments(draws, "p[1]", 2.0 / 3, std::sqrt(8.0 / 252)));  // Dirichlet(4, 1, 1)
  EXPECT_TRUE(
      has_moments(draws, "o[2]", std::numbers::inv_sqrtpi, std::sqrt(1 - std::numbers::inv_pi)));
  EXPECT_TRUE(has_moments(draws, "u[3]", 0, std::sqrt(1.0 / 3)));
  EXPECT_TRUE(has_moments(draws, "R[3,2]", 0, 0.5));  // uniform over correlation matrices
  EXPECT_TRUE(has_moments(draws, "z[2]", 0, std::sqrt(2.0 / 3)));
  EXPECT_THAT(all_warnings(draws), testing::Not(HasSubstr("R[1,1]")));
}

TEST(Posteriors, HmcDoesNotResonateOnANormal) {
  for (int64_t steps = 1; steps <= 12; ++steps) {
    EXPECT_TRUE(
        has_moments(sample(Model("real x;", normals({1})), {{"leapfrog_steps", steps}}), "x", 0, 1))
        << steps << " steps";
  }
}

TEST(Posteriors, AModelWithoutParametersStillDerives) {
  Model model("", [](const double*, double*) { return 0.0; });
  model.derived("real y;", [](const double*, double* out, mw_call* call) {
    out[0] = 5 + 2 * mw_random_normal(mw_call_random(call));
    return MW_OK;
  });
  const Draws draws = sample(model);
  EXPECT_THAT(names(draws), testing::ElementsAre("lp__", "y"));
  EXPECT_TRUE(has_moments(draws, "y", 5, 2));
  EXPECT_EQ(all_warnings(draws), "");
}

TEST(Posteriors, TheLikelihoodIsNotCalledWhereThePriorIsZero) {
  Model model(
      "real x;",
      [](const double* x, double*) {
        EXPECT_GT(x[0], 0);
        return -x[0];
      },
      0);
  model.prior([](const double* x, double*) { return x[0] > 0 ? 0 : -HUGE_VAL; }, 0);
  EXPECT_TRUE(has_moments(sample(model, {}, 10000), "x", 1, 1));
}

}  // namespace
}  // namespace harness
