// Starting values, the search for a start, the gradient check, and improper posteriors.
#include <algorithm>

#include "api/harness.h"

namespace harness {
namespace {

int chains_ending_above(const Draws& draws, const char* name, double level) {
  const Reals last = values(draws, name);
  return static_cast<int>(
      std::count_if(last.begin(), last.end(), [=](double x) { return x > level; }));
}

// Normals at -20 and 20 that meet at `border`. The upper one has e^log_odds times the mass.
LogDensity two_modes(double border, double log_odds, double upper_sd = 1) {
  return [=](const double* x, double* grad) {
    const bool upper = x[0] > border;
    const double sd = upper ? upper_sd : 1;
    const double centred = x[0] - (upper ? 20 : -20);
    return normals({sd})(&centred, grad) + (upper ? log_odds - std::log(sd) : 0);
  };
}

TEST(Start, ScoutsLeaveANegligibleMode) {
  // Steps are short next to the gap, so a chain tends to stay on the side where it starts.
  for (const uint32_t flags : {MW_HAS_GRADIENT, 0U}) {
    const Model model("real x;", two_modes(0, -46), flags);
    const Settings many = {{"chains", 200}, {"init_radius", 25.0}};
    EXPECT_GT(chains_ending_above(sample(model, many + Settings{{"scouts", 0}}, 1), "x", 0), 20);
    EXPECT_EQ(chains_ending_above(sample(model, many + Settings{{"scouts", 16}}, 1), "x", 0), 0);
  }
}

TEST(Start, AModeOfComparableMassStillAttractsChains) {
  const Model model("real x;", two_modes(0, -1));
  EXPECT_THAT(chains_ending_above(sample(model, {{"chains", 200}}, 1), "x", 0),
              AllOf(testing::Gt(60), testing::Lt(140)));
  EXPECT_NE(warning(sample(model, {{"chains", 12}}), MW_WARNING_RHAT), "");
}

TEST(Start, ATallNarrowModeDoesNotWinByHeightAlone) {
  const Model model("real x; vector[4] z;", [](const double* x, double* grad) {
    const double sd = x[0] > 0 ? 1e-3 : 1;
    return two_modes(0, 0)(x, grad) + normals(Reals(4, sd))(x + 1, grad + 1) - 4 * std::log(sd);
  });
  const Settings many = {{"chains", 200}, {"init_radius", 25.0}};
  EXPECT_NEAR(chains_ending_above(sample(model, many, 1), "x", 0),
              chains_ending_above(sample(model, many + Settings{{"scouts", 1}}, 1), "x", 0), 20);
}

TEST(Start, GivenValuesAreUsedAndTheRestAreRandom) {
  std::vector<Reals> first(4);
  const Model model("real a; vector<lower=0>[2] b;",
                    [&](const double* x, double* lp, double* grad, mw_call* call) {
                      if (Reals& seen = first[mw_call_chain(call)]; seen.empty())
                        seen.assign(x, x + 3);
                      *lp = normals({1, 1, 1})(x, grad);
                      return MW_OK;
                    });
  sample(model,
         {{"init", Init{"a", {7}}}, {"init", Init{"b[2]", {4}}}, {"init", Init{"a", {-3}, 2}}}, 1);
  for (size_t k = 0; k < 4; ++k) {
    EXPECT_EQ(first[k][0], k == 2 ? -3 : 7);
    EXPECT_DOUBLE_EQ(first[k][2], 4);
    EXPECT_NE(first[k][1], first[(k + 1) % 4][1]);
  }
}

TEST(Start, BadStartingValuesAreNamed) {
  const Model model("real<lower=0> sigma; simplex[2] p;",
                    [](const double* x, double*) { return x[0] > 5 ? -HUGE_VAL : 0; });
  const auto message = [&](const Init& init) {
    return failure(MW_ERROR_OPTION, [&] { sampler(model, {{"init", init}}); });
  };
  EXPECT_THAT(message({"sigm", {1}}), HasSubstr("Did you mean \"sigma\"?"));
  EXPECT_THAT(message({"sigma", {1, 2}}), HasSubstr("sigma has 1 value, but 2"));
  EXPECT_THAT(message({"sigma", {-1}}), AllOf(HasSubstr("sigma"), HasSubstr("-1")));
  EXPECT_THAT(message({"sigma", {NAN}}), HasSubstr("must be finite"));
  EXPECT_THAT(message({"p", {0.5, 0.6}}), HasSubstr("sum"));
  EXPECT_THAT(message({"sigma", {1}, 4}), HasSubstr("index 4"));
  EXPECT_THAT(
      failure(MW_ERROR_START,
              [&] {
                sample(model, {{"init", Init{"sigma", {8}}}, {"init", Init{"p", {0.5, 0.5}}}});
              }),
      AllOf(HasSubstr("given values"), HasSubstr("the density is zero at sigma = ")));
}

TEST(Start, TheSearchFindsUndeclaredSupports) {
  const Model far(
      "real x;", [](const double* x, double*) { return x[0] < 5000 ? -HUGE_VAL : -x[0]; }, 0);
  EXPECT_TRUE(has_moments(sample(far, {}, 5000), "x", 5001, 1));

  const Model positive(
      "vector[30] x;",
      [](const double* x, double* grad) {
        return *std::min_element(x, x + 30) < 0 ? NAN : normals(Reals(30, 1))(x, grad);
      },
      0);
  EXPECT_EQ(mw_draws_count(sample(positive, {{"warmup", 10}, {"scouts", 0}}, 1).get()), 1);
}

TEST(Start, AFailedSearchQuotesTheCallback) {
  const Model model("real x;", [](const double*, double*, double*, mw_call* call) {
    mw_call_set_message(call, "the solver failed");
    return MW_REJECT;
  });
  EXPECT_THAT(failure(MW_ERROR_START, [&] { sample(model); }), HasSubstr("(the solver failed)"));
}

TEST(Start, AnInfiniteDensityIsAnErrorThatGivesThePoint) {
  for (const Flavour& flavour : flavours()) {
    const Model model("real x;", [](const double* x, double* grad) {
      return x[0] > 1 ? HUGE_VAL : normals({1})(x, grad);
    });
    EXPECT_THAT(
        failure(MW_ERROR_DENSITY, [&] { sample(flavour.prepared(model), flavour.settings); }),
        testing::ContainsRegex("\\+inf at x = [1-9]"));
  }
}

TEST(GradientCheck, NamesTheWrongCoordinateBeforeSampling) {
  for (const size_t wrong : {0, 17, 39}) {
    for (const double factor : {-1.0, 0.0, 1.3}) {
      const Sampler run = sampler(Model("vector[40] x;", [=](const double* x, double* grad) {
        const double lp = correlated_normals(40, 0.5)(x, grad);
        grad[wrong] *= factor;
        return lp;
      }));
      const Draws report = warm_up(run, 0);
      ASSERT_EQ(mw_draws_warning_count(report.get()), 1);
      EXPECT_EQ(mw_draws_warning_code(report.get(), 0), MW_WARNING_GRADIENT);
      EXPECT_EQ(mw_draws_warning_variable(report.get(), 0), "x[" + std::to_string(wrong + 1) + "]");
      EXPECT_EQ(total(run, "warmup_iterations"), 0);
    }
  }
}

TEST(GradientCheck, SeesAForgottenPriorTermAndStaysOnTheDraws) {
  const Model model("real mu; real<lower=0> sigma;", [](const double* x, double* grad) {
    return normals({1e-6, 1})(x, grad) - x[1];
  });
  EXPECT_THAT(warning(sample(model, {}, 10), MW_WARNING_GRADIENT), HasSubstr("wrong for sigma"));
  EXPECT_EQ(warning(sample(model, {{"check_gradient", 0}}, 10), MW_WARNING_GRADIENT), "");
}

TEST(GradientCheck, IsNotFooledByAStartAtTheMode) {
  const Model flipped("real x;", [](const double* x, double* grad) {
    grad[0] = x[0];
    return -x[0] * x[0] / 2;
  });
  EXPECT_NE(warning(warm_up(sampler(flipped, {{"init", Init{"x", {0}}}}), 0), MW_WARNING_GRADIENT),
            "");
}

TEST(GradientCheck, PassesRightGradients) {
  const auto noisy = [](double size, double offset) -> LogDensity {
    return [=](const double* x, double* grad) {
      const double lp = normals({1e-3, 1, 1e3})(x, grad) + offset;
      return lp + size * std::sin(1e9 * (x[0] + x[1] + x[2]));
    };
  };
  const LogDensity kinked = [](const double* x, double* grad) {
    for (int i = 0; i < 3; ++i) grad[i] = x[i] > 0 ? -1 : 1;
    return -std::abs(x[0]) - std::abs(x[1]) - std::abs(x[2]);
  };
  for (const LogDensity& log_density : {noisy(1e-4, 0), noisy(0.01, 0), noisy(0, 1e13), kinked}) {
    const Model model("vector[3] x;", log_density);
    EXPECT_EQ(all_warnings(warm_up(sampler(model, {{"chains", 200}}), 0)), "");
    EXPECT_EQ(all_warnings(warm_up(sampler(model, {{"chains", 200}, {"scouts", 0}}), 0)), "");
  }
}

std::string complaints(const Model& model, const Settings& settings) {
  try {
    return all_warnings(sample(model, settings));
  } catch (const Failure& error) {
    EXPECT_EQ(error.code, MW_ERROR_IMPROPER);
    return error.what();
  }
}

TEST(Improper, PosteriorsAreCalledSo) {
  const LogDensity flat = [](const double*, double*) { return 0.0; };
  const LogDensity half_flat = [](const double* x, double* grad) {
    grad[0] = -2 / (1 + std::exp(-2 * x[0]));
    return -std::log1p(std::exp(2 * x[0]));
  };
  const LogDensity rising = [](const double* x, double* grad) {
    grad[0] = 1;
    return x[0];
  };
  for (const Flavour& flavour : flavours()) {
    SCOPED_TRACE(flavour.name);
    for (const LogDensity& log_density : {flat, half_flat, rising}) {
      EXPECT_THAT(complaints(flavour.prepared(Model("real x;", log_density)), flavour.settings),
                  HasSubstr("improper"));
    }
    EXPECT_THAT(complaints(flavour.prepared(Model("real<lower=0> x;", flat)), flavour.settings),
                HasSubstr("improper"));
  }
}

TEST(Improper, TheErrorNamesTheParameterThatHasNoPrior) {
  const Model model("real a, forgotten;", normals({1}));
  EXPECT_THAT(failure(MW_ERROR_IMPROPER, [&] { sample(model); }),
              HasSubstr("as forgotten goes to"));
}

TEST(Improper, AWideOrDistantPosteriorIsNot) {
  const Model model("real wide, distant;", [](const double* x, double* grad) {
    const double centred[] = {x[0], x[1] - 1e12};
    return normals({1e30, 1e3})(centred, grad);
  });
  const Draws draws = sample(model);
  EXPECT_TRUE(has_moments(draws, "wide", 0, 1e30));
  EXPECT_TRUE(has_moments(draws, "distant", 1e12, 1e3));
  EXPECT_EQ(all_warnings(draws), "");
}

}  // namespace
}  // namespace harness
