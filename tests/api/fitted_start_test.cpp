// Chains that start from an approximation. The flavours cover their posteriors and the invariant.
#include <algorithm>

#include "api/approximate.h"

namespace harness {
namespace {

class FittedStart : public testing::TestWithParam<const char*> {
 protected:
  static Settings start() { return {{"start", GetParam()}}; }
};

INSTANTIATE_TEST_SUITE_P(, FittedStart, testing::Values("laplace", "pathfinder"),
                         [](const auto& test) { return test.param; });

TEST_P(FittedStart, HandsOnAPointAndAMetric) {
  const Model model("vector[3] x;", [](const double* x, double* gradient) {
    const Reals z = {x[0] * 1e4, x[1] - 50, x[2] / 1e4};
    const double lp = correlated_normals(3, 0.9)(z.data(), gradient);
    gradient[0] *= 1e4;
    gradient[2] /= 1e4;
    return lp;
  });
  for (const char* kernel : {"nuts", "metropolis"}) {
    const Sampler run = sampler(model, start() + Settings{{"sampler", kernel}, {"warmup", 0}});
    for (const double x : values(pull(run, 1), "x[2]")) EXPECT_NEAR(x, 50, 4);
    Reals covariance(9);
    mw_sampler_inverse_metric(run.get(), 0, covariance.data(), 9, Checked());
    EXPECT_NEAR(std::log(covariance[0] / 1e-8), 0, 0.7) << kernel;
    EXPECT_NEAR(std::log(covariance[8] / 1e8), 0, 0.7) << kernel;
    EXPECT_NEAR(covariance[1] / std::sqrt(covariance[0] * covariance[4]), 0.9, 0.1) << kernel;
  }
}

TEST_P(FittedStart, ShortensWarmUpWhereItFits) {
  const Model model("vector[5] x;", correlated_normals(5, 0.9));
  const auto iterations = [&](const Settings& settings) {
    const Sampler run = sampler(model, settings);
    EXPECT_TRUE(has_moments(pull(run, 1000), "x[3]", 0, 1));
    return total(run, "warmup_iterations");
  };
  EXPECT_LT(iterations(start()), 0.7 * iterations({}));
}

TEST_P(FittedStart, LeavesComparableModesToTheChainsAndGivenValuesChoose) {
  const Model model("real x;", two_modes(0.5));
  const auto on_the_right = [&](const Settings& settings) {
    const Settings many = {{"chains", 100}, {"warmup", 0}, {"max_depth", 1}, {"step_size", 0.1}};
    return std::ranges::count_if(values(sample(model, start() + many + settings, 1), "x"),
                                 [](double x) { return x > 0; });
  };
  EXPECT_NEAR(on_the_right({}), 50, 20);
  EXPECT_EQ(on_the_right({{"", Init{"x", {2}}}}), 100);
}

TEST_P(FittedStart, KeepsOutOfAFunnelsNeck) {
  const Draws draws =
      sample(centred_schools(), start() + Settings{{"chains", 12}, {"warmup", 0}}, 1);
  for (const double tau : values(draws, "tau")) EXPECT_GT(tau, 1e-3);
}

TEST_P(FittedStart, AnImproperPosteriorIsStillNamed) {
  const Model flat("real x;", [](const double*, double*) { return 0.0; });
  EXPECT_THAT(failure(MW_ERROR_IMPROPER, [&] { sample(flat, start()); }), HasSubstr("improper"));
}

TEST(FittedStartLimit, LaplaceRefusesALargeModelAtOnce) {
  const Model large("vector[1001] x;", normals(Reals(1001, 1)));
  EXPECT_THAT(failure(MW_ERROR_OPTION,
                      [&] {
                        sampler(large, {{"start", "laplace"}});
                      }),
              HasSubstr("1000 dimensions"));
}

}  // namespace
}  // namespace harness
