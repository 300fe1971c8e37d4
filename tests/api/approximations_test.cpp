// The approximations against known answers, with a gradient and by differences.
#include <numbers>
#include <set>

#include "api/approximate.h"

namespace harness {
namespace {

const double kLogTwoPi = std::log(2 * std::numbers::pi);

class Approximations : public testing::TestWithParam<uint32_t> {
 protected:
  static Model model(const char* declarations, const LogDensity& log_density) {
    return {declarations, log_density, GetParam()};
  }
};

INSTANTIATE_TEST_SUITE_P(Slopes, Approximations, testing::Values(MW_HAS_GRADIENT, 0U),
                         [](const auto& test) { return test.param ? "given" : "differenced"; });

double gamma_5_2(const double* x, double* gradient) {
  gradient[0] = 4 / x[0] - 2;
  return 4 * std::log(x[0]) - 2 * x[0];
}

TEST_P(Approximations, TheModeHasNoJacobianAndLaplaceHasOne) {
  const Model gamma = model("real<lower=0> x;", gamma_5_2);
  const Draws mode = optimize(gamma);
  EXPECT_THAT(names(mode), testing::ElementsAre("lp__", "x"));
  EXPECT_EQ(mw_draws_count(mode.get()), 1);
  EXPECT_NEAR(first(mode, "x"), 2, 1e-6);
  EXPECT_NEAR(first(mode, "lp__"), 4 * std::log(2) - 4, 1e-12);
  EXPECT_EQ(all_warnings(mode), "");
  EXPECT_TRUE(std::isnan(figure(mode, "pareto_k")));

  // In u = log x the density is exp(5u - 2 exp(u)), with its mode at log 2.5 and curvature 5.
  const Draws draws = laplace(gamma, {}, 4000);
  EXPECT_THAT(names(draws), testing::ElementsAre("lp__", "lp_approx__", "x"));
  EXPECT_NEAR(figure(draws, "log_evidence"), 5 * std::log(2.5) - 5 + (kLogTwoPi - std::log(5)) / 2,
              1e-5);
  EXPECT_NEAR(statistic(draws, "x", "median"), 2.5, 0.07);
  const double u = std::log(first(draws, "x") / 2.5);
  EXPECT_NEAR(first(draws, "lp_approx__"), -(5 * u * u + kLogTwoPi - std::log(5)) / 2, 1e-4);
}

TEST_P(Approximations, TheModeOfRosenbrocksValley) {
  const Draws mode = optimize(model("real x; real y;", [](const double* x, double* gradient) {
    const double off = x[1] - x[0] * x[0];
    gradient[0] = 400 * x[0] * off + 2 * (1 - x[0]);
    gradient[1] = -200 * off;
    return -100 * off * off - std::pow(1 - x[0], 2);
  }));
  EXPECT_NEAR(first(mode, "x"), 1, 1e-5);
  EXPECT_NEAR(first(mode, "y"), 1, 1e-5);
  EXPECT_EQ(all_warnings(mode), "");
}

TEST_P(Approximations, StructuredModesAreOneModeEach) {
  const Draws mode =
      optimize(model("simplex[3] p; unit_vector[2] v;", [](const double* x, double* gradient) {
        const Reals weights = {1, 2, 5, 3, 4};
        double lp = 0;
        for (size_t i = 0; i < 5; ++i) {
          lp += weights[i] * (i < 3 ? std::log(x[i]) : x[i]);
          gradient[i] = weights[i] / (i < 3 ? x[i] : 1);
        }
        return lp;
      }));
  EXPECT_NEAR(first(mode, "p[3]"), 0.625, 1e-6);
  EXPECT_NEAR(first(mode, "v[1]"), 0.6, 1e-6);
  EXPECT_EQ(all_warnings(mode), "");
}

TEST_P(Approximations, LaplaceIsExactForANormal) {
  for (const double rho : {0.0, 0.9, 0.999999}) {
    const Draws draws = laplace(model("vector[6] x;", correlated_normals(6, rho)));
    EXPECT_NEAR(figure(draws, "log_evidence"), 3 * kLogTwoPi + 2.5 * std::log(1 - rho * rho), 1e-9);
    EXPECT_EQ(figure(draws, "pareto_k"), 0);
    EXPECT_EQ(all_warnings(draws), "");
    EXPECT_TRUE(has_moments(draws, "x[4]", 0, 1));
  }
}

TEST_P(Approximations, NothingHasAnAbsoluteScale) {
  const Reals sds = {1e-8, 1, 1e8};
  for (const double offset : {0.0, 1e9, -1e9}) {
    for (const double rho : {0.0, 0.8}) {
      SCOPED_TRACE(testing::Message() << offset << " " << rho);
      const Model wide = model("vector[3] x;", [&](const double* x, double* gradient) {
        Reals z(3);
        for (size_t i = 0; i < 3; ++i) z[i] = x[i] / sds[i] - 3;
        const double lp = correlated_normals(3, rho)(z.data(), gradient);
        for (size_t i = 0; i < 3; ++i) gradient[i] /= sds[i];
        return offset + lp;
      });
      const Draws mode = optimize(wide);
      const Draws normal = laplace(wide);
      const Draws path = pathfinder(wide);
      const bool rounded = offset != 0 && GetParam() == 0;
      EXPECT_EQ(all_warnings(mode) + all_warnings(normal) + all_warnings(path), "");
      EXPECT_NEAR(figure(normal, "log_evidence") - offset,
                  1.5 * kLogTwoPi + std::log(1 - rho * rho),
                  rounded       ? 1e-4
                  : offset != 0 ? 1e-6
                                : 1e-9);
      for (size_t i = 0; i < 3; ++i) {
        const std::string name = "x[" + std::to_string(i + 1) + "]";
        EXPECT_NEAR(first(mode, name.c_str()) / sds[i], 3, rounded ? 1e-3 : 1e-6);
        EXPECT_TRUE(has_moments(normal, name.c_str(), 3 * sds[i], sds[i]));
        EXPECT_TRUE(has_moments(path, name.c_str(), 3 * sds[i], sds[i]));
      }
    }
  }
}

TEST_P(Approximations, PathfinderCorrectsForSkewAndWeighsModes) {
  const Draws skewed = pathfinder(model("real<lower=0> x;", gamma_5_2));
  EXPECT_TRUE(has_moments(skewed, "x", 2.5, std::sqrt(1.25)));
  EXPECT_TRUE(std::isnan(figure(skewed, "log_evidence")));
  const Draws mixed = pathfinder(model("real x;", two_modes(0.75)));
  EXPECT_TRUE(has_moments(mixed, "x", 2, std::sqrt(13)));
  EXPECT_EQ(all_warnings(mixed), "");
}

TEST_P(Approximations, PathfinderLearnsCorrelationsFromAStartAtTheMode) {
  const Draws draws =
      pathfinder(model("vector[4] x;", correlated_normals(4, 0.95)), {{"", Init{"x", Reals(4)}}});
  EXPECT_TRUE(has_moments(draws, "x[2]", 0, 1));
  EXPECT_EQ(all_warnings(draws), "");
}

TEST_P(Approximations, SeveralStartsFindTheHighestModeAndTellOfTheOther) {
  const Model mixed = model("real x;", two_modes(0.75));
  for (const Approximation& method : {optimize, laplace}) {
    const Draws draws = method(mixed);
    EXPECT_NEAR(statistic(draws, "x", "mean"), 4, 0.1);
    EXPECT_THAT(warning(draws, MW_WARNING_MODE),
                AllOf(HasSubstr("x = -4"), HasSubstr("1.1 lower")));
  }
  EXPECT_EQ(all_warnings(optimize(model("real x;", two_modes(1 - 1e-6)))), "");
  const Draws chosen = optimize(mixed, {{"", Init{"x", {-1}}}});
  EXPECT_NEAR(first(chosen, "x"), -4, 1e-6);
  EXPECT_EQ(all_warnings(chosen), "");
  // The slope is zero at this start too.
  EXPECT_NEAR(
      std::abs(first(optimize(model("real x;", two_modes(0.5)), {{"", Init{"x", {0}}}}), "x")), 4,
      1e-6);
}

TEST_P(Approximations, RejectionsAndNanAreSteppedAround) {
  for (const double outside : {-INFINITY, NAN}) {
    const Model walled = model("real x;", [=](const double* x, double* gradient) {
      return x[0] > 0.1 ? outside : normals({0.1})(x, gradient);
    });
    const Draws mode = optimize(walled);
    EXPECT_NEAR(first(mode, "x"), 0, 1e-7);
    EXPECT_EQ(all_warnings(mode), "");
    for (const Approximation& method : {laplace, pathfinder}) {
      const Draws draws = method(walled);
      EXPECT_TRUE(has_moments(draws, "x", -0.028760, 0.1 * std::sqrt(0.62969))) << method.name;
      EXPECT_THAT(warning(draws, std::isnan(outside) ? MW_WARNING_NAN : MW_WARNING_PARETO_K),
                  HasSubstr("were replaced"));
    }
  }
}

TEST_P(Approximations, AModeOnABoundaryIsNamed) {
  const LogDensity beyond = [](const double* x, double* gradient) {
    gradient[0] = 3 - x[0];
    gradient[1] = -x[1];
    return -(std::pow(x[0] - 3, 2) + x[1] * x[1]) / 2;
  };
  const Draws mode = optimize(model("real<upper=1> x; real y;", beyond));
  EXPECT_NEAR(first(mode, "x"), 1, 1e-9);
  EXPECT_NEAR(first(mode, "y"), 0, 1e-6);
  EXPECT_THAT(all_warnings(mode), AllOf(HasSubstr("on a boundary"), HasSubstr("as x goes")));
  EXPECT_EQ(mw_draws_warning_count(mode.get()), 1);

  const Model undeclared = model("real x; real y;", [&](const double* x, double* gradient) {
    return x[0] > 1 ? -INFINITY : beyond(x, gradient);
  });
  const Draws blocked = optimize(undeclared);
  EXPECT_NEAR(first(blocked, "x"), 1, 1e-6);
  EXPECT_THAT(warning(blocked, MW_WARNING_MODE), HasSubstr("Declare bounds"));
  EXPECT_THAT(failure(MW_ERROR_DENSITY, [&] { laplace(undeclared); }), HasSubstr("Declare bounds"));
}

TEST_P(Approximations, ImproperDensitiesAreNamed) {
  const auto with_y = [](const LogDensity& of_y) {
    return model("real x; real y;", [=](const double* x, double* gradient) {
      return normals({1})(x, gradient) + of_y(x + 1, gradient + 1);
    });
  };
  const Model flat = with_y([](const double*, double*) { return 0.0; });
  const Model plateau = with_y([](const double* y, double* gradient) {
    gradient[0] = -2 / (1 + std::exp(-2 * y[0]));
    return -std::log1p(std::exp(2 * y[0]));
  });
  const Model ramp = with_y([](const double* y, double* gradient) {
    gradient[0] = 1;
    return y[0];
  });
  EXPECT_THAT(warning(optimize(flat), MW_WARNING_IMPROPER), HasSubstr("y moves either way"));
  EXPECT_THAT(warning(optimize(plateau), MW_WARNING_IMPROPER), HasSubstr("y goes to -inf"));
  EXPECT_THAT(failure(MW_ERROR_IMPROPER, [&] { optimize(ramp); }), HasSubstr("y goes to +inf"));
  for (const Approximation& method : {laplace, pathfinder}) {
    for (const Model& improper : {flat, plateau, ramp}) {
      EXPECT_THAT(failure(MW_ERROR_IMPROPER, [&] { method(improper); }), HasSubstr("as y "));
    }
  }
}

TEST_P(Approximations, AFlatDirectionOfTheHessianIsNamed) {
  const Model ridge = model("real a; real b; real c;", [](const double* x, double* gradient) {
    gradient[0] = gradient[2] = 1 - x[0] - x[2];
    gradient[1] = -x[1];
    return -(gradient[0] * gradient[0] + x[1] * x[1]) / 2;
  });
  EXPECT_THAT(warning(optimize(ridge), MW_WARNING_MODE), HasSubstr("ridge"));
  EXPECT_THAT(failure(MW_ERROR_IMPROPER, [&] { laplace(ridge); }),
              AllOf(HasSubstr("not positive definite"), HasSubstr("a rises and c falls")));
}

TEST_P(Approximations, HeavyTailsRaiseParetoK) {
  const Model cauchy = model("vector[5] x;", [](const double* x, double* gradient) {
    double lp = 0;
    for (size_t i = 0; i < 5; ++i) {
      lp -= std::log1p(x[i] * x[i]);
      gradient[i] = -2 * x[i] / (1 + x[i] * x[i]);
    }
    return lp;
  });
  const Draws draws = laplace(cauchy, {}, 4000);
  EXPECT_GT(figure(draws, "pareto_k"), 0.7);
  EXPECT_THAT(warning(draws, MW_WARNING_PARETO_K), HasSubstr("cannot be trusted"));
}

TEST(Approximations, DifferencesLengthenToGetPastNoise) {
  const Model noisy(
      "vector[2] x;",
      [](const double* x, double* gradient) {
        return normals({1, 10})(x, gradient) + 1e-6 * std::sin(1e9 * x[0] + 3e9 * x[1]);
      },
      0);
  const Draws draws = laplace(noisy);
  EXPECT_NEAR(figure(draws, "log_evidence"), kLogTwoPi + std::log(10), 0.01);
  EXPECT_EQ(all_warnings(draws), "");
}

TEST(Approximations, ACentredFunnelHasNoMode) {
  const Model funnel = centred_schools();
  EXPECT_THAT(warning(optimize(funnel), MW_WARNING_MODE),
              AllOf(HasSubstr("no mode"), HasSubstr("tau")));
  EXPECT_THAT(failure(MW_ERROR_DENSITY, [&] { laplace(funnel); }), HasSubstr("no mode"));
  // Pathfinder stops short of the neck.
  const Draws draws = pathfinder(funnel);
  EXPECT_GT(statistic(draws, "tau", "median"), 0.3);
  EXPECT_NE(warning(draws, MW_WARNING_PARETO_K), "");
}

TEST_P(Approximations, AComponentThatShrinksOntoAPointIsNoMode) {
  const Reals y = {-1.3, -0.4, 0.2, 0.9, 1.5, 4.2, 5.1, 5.6, 6.4};
  const Model mixture = model("real mu; real<lower=0> s;", [&](const double* x, double* gradient) {
    double lp = 0;
    for (const double value : y) {
      const double z = (value - x[0]) / x[1];
      const double free = std::exp(-z * z / 2) / x[1];
      const double both = free + std::exp(-value * value / 8) / 2;
      lp += std::log(both);
      if (free == 0) continue;
      gradient[0] += free / both * z / x[1];
      gradient[1] += free / both * (z * z - 1) / x[1];
    }
    return lp;
  });
  for (const double value : y) {
    const Settings on_a_point = {{"", Init{"mu", {value}}}, {"", Init{"s", {0.01}}}};
    EXPECT_THAT(warning(optimize(mixture, on_a_point), MW_WARNING_MODE), HasSubstr("no mode"));
  }
  const Draws draws = optimize(mixture, {{"", Init{"mu", {5}}},
                                         {"", Init{"s", {1}}},
                                         {"paths", 2},
                                         {"", Init{"mu", {0.2}, 1}},
                                         {"", Init{"s", {0.01}, 1}}});
  EXPECT_NEAR(first(draws, "mu"), 5.3, 0.2);
  EXPECT_THAT(warning(draws, MW_WARNING_MODE), HasSubstr("only a local one"));
}

TEST(Approximations, APoorPathfinderKeepsItsSpreadAndTellsOfCopies) {
  const Draws draws =
      pathfinder(Model("vector[300] x;", correlated_normals(300, 0.9)), {{"paths", 2}});
  const Reals lps = values(draws, "lp__");
  const size_t distinct = std::set(lps.begin(), lps.end()).size();
  EXPECT_GT(distinct, 60);
  EXPECT_THAT(warning(draws, MW_WARNING_ESS),
              HasSubstr("only " + std::to_string(distinct) + " of the 1000"));
  EXPECT_NE(warning(draws, MW_WARNING_PARETO_K), "");
}

TEST(Approximations, OnlyLaplaceLimitsTheDimension) {
  Reals sds(1001);
  for (size_t i = 0; i < sds.size(); ++i) sds[i] = std::pow(10.0, static_cast<double>(i % 7) - 3);
  const Model large("vector[1001] x;", normals(sds));
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [&] { laplace(large); }), HasSubstr("1000 dimensions"));
  const Draws draws = pathfinder(large, {{"paths", 1}, {"keep", "x[7]"}});
  EXPECT_TRUE(has_moments(draws, "x[7]", 0, 1000));
  EXPECT_LT(figure(draws, "evaluations"), 6000 + 4000);  // with the probes of coverage
}

TEST(Approximations, ASearchThatIsCutShortOrMisledSaysSo) {
  const Model hard("vector[20] x;", correlated_normals(20, 0.99));
  EXPECT_THAT(warning(optimize(hard, {{"max_iterations", 3}}), MW_WARNING_MODE),
              HasSubstr("in 3 steps"));
  const Model wrong("real a; real b;", [](const double* x, double* gradient) {
    const double lp = normals({1, 1})(x, gradient);
    gradient[1] += 1;
    return lp;
  });
  EXPECT_THAT(warning(optimize(wrong), MW_WARNING_GRADIENT), HasSubstr("wrong for b"));
  EXPECT_EQ(warning(optimize(wrong, {{"check_gradient", 0}}), MW_WARNING_GRADIENT), "");
}

}  // namespace
}  // namespace harness
