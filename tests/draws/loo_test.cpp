#include <array>
#include <numbers>

#include "draws/fixtures.h"
#include "draws/moments.h"

namespace mixwell::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

using LooHandle = std::unique_ptr<mw_loo, decltype(&mw_loo_free)>;
using Named = std::vector<std::pair<std::string, Values>>;

LooHandle loo_of(std::size_t chains, const Named& columns, const char* name = nullptr) {
  const mw_draws draws(table(chains, columns));
  return {mw_loo_new(&draws, name, nullptr), mw_loo_free};
}

// Six normal observations under an autocorrelated mean.
Named observations(std::size_t draws, double sd, double offset = 0) {
  Named columns;
  for (const double y : {-1.0, 0.0, 0.5, 2.0, 3.0, -0.25}) {
    columns.emplace_back(concat("log_lik[", columns.size() + 1, "]"),
                         changed(autoregressive(draws, 0.6), [=](double mu, std::size_t) {
                           return offset - 0.5 * std::pow((y - mu) / sd, 2) - std::log(sd);
                         }));
  }
  return columns;
}

Named as_matrix(Named columns, std::size_t rows) {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    columns[i].first = concat("ll[", i % rows + 1, ",", i / rows + 1, "]");
  }
  return columns;
}

double estimate(const mw_loo& loo, const char* name) {
  return mw_loo_estimate(&loo, name, nullptr);
}

Values pointwise(const mw_loo& loo, const char* name) {
  const double* values = mw_loo_pointwise(&loo, name, nullptr);
  return {values, values + mw_loo_size(&loo)};
}

void expect_pointwise(const mw_loo& loo, const char* name, const Values& expected) {
  const Values found = pointwise(loo, name);
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    EXPECT_NEAR(found[i], expected[i], 1e-9 * std::abs(expected[i])) << name << " " << i;
  }
}

// Reference values are from loo 2.5.1, with r_eff = relative_eff(exp(log_lik)).
TEST(Loo, MatchesR) {
  const LooHandle loo = loo_of(4, observations(4000, 1));
  expect_pointwise(*loo, "elpd_loo",
                   {-0.631554485904, -0.0644165783304, -0.206309834537, -2.32465565032,
                    -5.12925313406, -0.0998810336234});
  expect_pointwise(*loo, "p_loo",
                   {0.129944053615, 0.0053434207895, 0.0357463233296, 0.48651587934, 1.05943100349,
                    0.0134192916413});
  expect_pointwise(*loo, "mcse_elpd_loo",
                   {0.0121272676838, 0.00164396734265, 0.00592272187783, 0.0239789210593,
                    0.036522734473, 0.00347831842951});
  expect_pointwise(*loo, "pareto_k",
                   {-0.00972814042853, -0.0405690375116, -0.142570594709, -0.0204680669694,
                    0.0528429262671, -0.0561169370991});
  expect_pointwise(
      *loo, "n_eff",
      {1013.54060036, 2236.18148742, 1236.06606572, 700.673802999, 462.955013605, 1360.07190018});
  EXPECT_NEAR(estimate(*loo, "elpd_loo"), -8.45607071677, 1e-9);
  EXPECT_NEAR(estimate(*loo, "p_loo"), 1.7303999722, 1e-9);
  EXPECT_NEAR(estimate(*loo, "looic"), 16.9121414335, 1e-9);
  EXPECT_NEAR(estimate(*loo, "se_elpd_loo"), 4.9296600464, 1e-9);
  EXPECT_NEAR(estimate(*loo, "se_p_loo"), 1.02669350496, 1e-9);
  EXPECT_NEAR(estimate(*loo, "se_looic"), 9.8593200928, 1e-9);
  EXPECT_NEAR(estimate(*loo, "mcse_elpd_loo"), 0.0458895344516, 1e-9);
  EXPECT_EQ(mw_loo_warning(loo.get()), nullptr);
}

TEST(Loo, MatchesROnOneChainWithHeavyTails) {
  const LooHandle loo = loo_of(1, observations(301, 0.4));
  expect_pointwise(*loo, "elpd_loo",
                   {-6.23165164967, 0.407705126574, -0.914658035915, -18.1357048966, -38.1486982318,
                    -0.199911008721});
  expect_pointwise(*loo, "mcse_elpd_loo",
                   {0.914014297818, 0.0550742686123, 0.231398860916, 0.703275551843, 0.789524081159,
                    0.229564448235});
  expect_pointwise(*loo, "pareto_k",
                   {1.49383503921, 0.384813863443, 0.556513922171, 1.73864018845, 2.45125365157,
                    0.840368156844});
  EXPECT_THAT(mw_loo_warning(loo.get()),
              AllOf(HasSubstr("above 0.6 for"), HasSubstr("observations: log_lik[5] (")));
  EXPECT_THAT(estimate(*loo, "mcse_elpd_loo"), IsNan());
}

TEST(Loo, ComparesAsRDoes) {
  const LooHandle narrow = loo_of(4, observations(4000, 1));
  const LooHandle middle = loo_of(4, as_matrix(observations(4000, 2), 2), "ll");
  const LooHandle wide = loo_of(4, observations(4000, 5));
  const std::array models = {narrow.get(), middle.get(), wide.get()};
  Values differences(3);
  Values errors(3);
  mw_loo_compare(models.data(), 3, differences.data(), errors.data(), nullptr);
  EXPECT_THAT(differences, Pointwise(DoubleNear(1e-9), Values{-2.3577905924, 0, -3.86096454231}));
  EXPECT_THAT(errors, Pointwise(DoubleNear(1e-9), Values{3.79999348594, 0, 0.953529876085}));
}

// With unit variance and a flat prior on the mean, the others predict y by a normal.
TEST(Loo, AgreesWithExactLeaveOneOut) {
  constexpr double kCount = 20;
  Values y = changed(uniform(20), [](double u, std::size_t) { return 4 * u; });
  centre(y);
  Values means(40000);
  Random().fill_normal(means);
  const auto log_normal = [](double x, double variance) {
    return -0.5 * (x * x / variance + std::log(2 * std::numbers::pi * variance));
  };
  Named columns;
  for (const double value : y) {
    columns.emplace_back(concat("log_lik[", columns.size() + 1, "]"),
                         changed(means, [&](double z, std::size_t) {
                           return log_normal(value - z / std::sqrt(kCount), 1);
                         }));
  }
  const LooHandle loo = loo_of(4, columns);
  const double inflation = kCount / (kCount - 1);
  for (std::size_t i = 0; i < y.size(); ++i) {
    const double error = pointwise(*loo, "mcse_elpd_loo")[i];
    EXPECT_LT(error, 0.004);
    EXPECT_NEAR(pointwise(*loo, "elpd_loo")[i], log_normal(y[i] * inflation, inflation), 4 * error);
  }
}

TEST(Loo, HoldsWhereLikelihoodsUnderflow) {
  const LooHandle plain = loo_of(4, observations(4000, 1));
  const LooHandle tiny = loo_of(4, observations(4000, 1, -1000));
  EXPECT_NEAR(estimate(*tiny, "elpd_loo"), estimate(*plain, "elpd_loo") - 6000, 1e-9);
  for (const char* name : {"p_loo", "mcse_elpd_loo", "pareto_k", "n_eff"}) {
    expect_pointwise(*tiny, name, pointwise(*plain, name));
  }
}

TEST(Loo, TrustsAnObservationThatNoParameterTouches) {
  const LooHandle loo = loo_of(4, {{"log_lik", Values(400, -2.5)}});
  EXPECT_NEAR(estimate(*loo, "elpd_loo"), -2.5, 1e-14);
  EXPECT_NEAR(estimate(*loo, "p_loo"), 0, 1e-14);
  EXPECT_NEAR(estimate(*loo, "mcse_elpd_loo"), 0, 1e-14);
  EXPECT_THAT(estimate(*loo, "se_elpd_loo"), IsNan());
  expect_pointwise(*loo, "n_eff", {400});
  EXPECT_EQ(mw_loo_warning(loo.get()), nullptr);
}

TEST(Loo, WarnsOfTooFewDraws) {
  for (const std::size_t draws : {2, 4, 20}) {
    const LooHandle loo = loo_of(2, observations(draws, 1));
    EXPECT_TRUE(all_finite(pointwise(*loo, "elpd_loo")));
    EXPECT_THAT(mw_loo_warning(loo.get()), HasSubstr(concat("only ", draws, " draws")));
  }
}

TEST(Loo, RefusesWhatIsNoLogLikelihood) {
  for (const double value : {-kInfinity, kInfinity, kNan}) {
    Named columns = observations(400, 1);
    columns[2].second[104] = value;
    const mw_draws draws(table(4, columns));
    EXPECT_THAT(error_of([&](mw_error** err) { mw_loo_new(&draws, nullptr, err); }, MW_ERROR_DATA),
                HasSubstr(concat("log_lik[3] is ", value, " in draw 5 of chain 2")));
  }
  const mw_draws one(table(1, observations(1, 1)));
  EXPECT_THAT(refusal(mw_loo_new, &one, nullptr), HasSubstr("many draws"));
  EXPECT_THAT(refusal(mw_loo_new, &one, "loglik"), HasSubstr("Did you mean \"log_lik\""));
  EXPECT_THAT(refusal(mw_loo_new, &one, ""), HasSubstr("empty"));
  EXPECT_THAT(refusal(mw_loo_new, nullptr, nullptr), HasSubstr("draws"));

  const LooHandle loo = loo_of(4, observations(400, 1));
  EXPECT_THAT(refusal(mw_loo_estimate, loo.get(), "pareto_k"), HasSubstr("se_looic"));
  EXPECT_THAT(refusal(mw_loo_pointwise, loo.get(), "se_looic"), HasSubstr("pareto_k"));
}

TEST(Loo, ComparesOnlyTheSameObservations) {
  const LooHandle first = loo_of(4, as_matrix(observations(400, 1), 2), "ll");
  const auto against = [&](const LooHandle& second) {
    const std::array models = {first.get(), second.get()};
    Values out(4);
    return refusal(mw_loo_compare, models.data(), 2, out.data(), out.data() + 2);
  };
  EXPECT_THAT(against(loo_of(4, observations(400, 1), "log_lik[1], log_lik[2]")),
              HasSubstr("Model 2 has 2 observations and model 1 has 6"));
  EXPECT_THAT(against(loo_of(4, as_matrix(observations(400, 1), 3), "ll")),
              HasSubstr("ll[3,1] where model 1 has ll[1,2]"));
  EXPECT_THAT(against({nullptr, mw_loo_free}), HasSubstr("models[1]"));
  EXPECT_THAT(refusal(mw_loo_compare, nullptr, 0, nullptr, nullptr), HasSubstr("no models"));
}

}  // namespace
}  // namespace mixwell::test
