// Integer parameters, against answers found by summing.
#include <algorithm>
#include <numeric>
#include <span>

#include "api/harness.h"

namespace harness {
namespace {

using testing::ElementsAre;

// Without a gradient.
Model of_values(const std::string& declarations, const std::function<double(const double*)>& lp) {
  return {declarations.c_str(), [lp](const double* x, double*) { return lp(x); }, 0};
}

std::string integer(int64_t lower, int64_t upper, const char* name = "k") {
  return "int<lower=" + std::to_string(lower) + ", upper=" + std::to_string(upper) + "> " + name +
         ";";
}

double uniform(mw_call* call) { return mw_random_uniform(mw_call_random(call)); }

struct Moments {
  void add(double value, double weight) {
    sum += weight;
    first += weight * value;
    second += weight * value * value;
  }
  double mean() const { return first / sum; }
  double sd() const { return std::sqrt(second / sum - mean() * mean()); }

  double sum = 0;
  double first = 0;
  double second = 0;
};

double share(const Draws& draws, const char* name, double value) {
  const Reals all = values(draws, name);
  return static_cast<double>(std::ranges::count(all, value)) / static_cast<double>(all.size());
}

double evaluations_for_each_draw(const Sampler& run, size_t count) {
  return (total(run, "evaluations") - total(run, "warmup_evaluations")) /
         static_cast<double>(count * mw_sampler_chains(run.get()));
}

constexpr double kThreeStates[] = {0.2, 0.5, 0.3};

Model three_states() {
  return of_values(integer(1, 3), [](const double* x) {
    return std::log(kThreeStates[static_cast<int>(x[0]) - 1]);
  });
}

TEST(Integers, AFewValuesAreEnumerated) {
  const Sampler run = sampler(three_states());
  const Draws draws = pull(run, 10000);
  EXPECT_STREQ(mw_sampler_name(run.get()), "blocks");
  EXPECT_THAT(names(draws), ElementsAre("lp__", "accept_stat__", "k"));
  for (int k = 0; k < 3; ++k) EXPECT_NEAR(share(draws, "k", k + 1), kThreeStates[k], 0.01);
  EXPECT_GT(statistic(draws, "k", "ess_bulk"), 36000);
  EXPECT_EQ(evaluations_for_each_draw(run, 10000), 2);
  EXPECT_EQ(all_warnings(draws), "");
}

TEST(Integers, AUsersProposalReachesTheStationaryDistribution) {
  Model model = three_states();
  // Round the circle, upwards 7 times in 10.
  model.proposal([](const double* x, double* to, double* log_ratio, mw_call* call) {
    const bool up = uniform(call) < 0.7;
    to[0] = std::fmod(x[0] + (up ? 0 : 1), 3) + 1;
    *log_ratio = std::log(up ? 0.3 / 0.7 : 0.7 / 0.3);
    return MW_OK;
  });
  const Sampler run = sampler(model);
  const Draws draws = pull(run, 50000);
  EXPECT_STREQ(mw_sampler_name(run.get()), "metropolis");
  for (int k = 0; k < 3; ++k) EXPECT_NEAR(share(draws, "k", k + 1), kThreeStates[k], 0.006);
  EXPECT_EQ(all_warnings(draws), "");
}

TEST(Integers, AProposalPastABoundIsRejectedAndAFractionIsAnError) {
  const auto stepping = [](double length) {
    return three_states().proposal([=](const double*, double* to, double*, mw_call* call) {
      to[0] += uniform(call) < 0.5 ? length : -length;
      return MW_OK;
    });
  };
  EXPECT_NEAR(share(sample(stepping(1), {}, 20000), "k", 1), 0.2, 0.01);
  EXPECT_THAT(failure(MW_ERROR_DENSITY, [&] { sample(stepping(0.5)); }),
              AllOf(HasSubstr("changes k from"), HasSubstr("an int must stay whole")));
}

constexpr double kMixed[] = {-2.9, -2.2, -1.8, -1.1, -0.3, 0.2, 0.9, 1.7, 2.1, 2.4, 2.8, 3.5};
constexpr size_t kMixedSize = std::size(kMixed);

// Of unit normals with ordered means under normal(0, 3) priors, and a uniform weight.
double component(const double* x, size_t i, int k) {
  return std::log(k == 0 ? x[2] : 1 - x[2]) - std::pow(kMixed[i] - x[k], 2) / 2;
}

TEST(Integers, AMixtureWithAssignmentsAgreesWithTheSummedOutOne) {
  // The summed-out posterior, by the midpoint rule.
  Moments exact[4];
  for (double low = -5.95; low < 4; low += 0.1) {
    for (double high = low + 0.05; high < 7; high += 0.1) {
      for (double weight = 0.01; weight < 1; weight += 0.02) {
        const double x[] = {low, high, weight};
        const auto part = [&](size_t i, int k) { return std::exp(component(x, i, k)); };
        double density = std::exp(-(low * low + high * high) / 18);
        for (size_t i = 0; i < kMixedSize; ++i) density *= part(i, 0) + part(i, 1);
        for (int k = 0; k < 3; ++k) exact[k].add(x[k], density);
        for (int k = 0; k < 2; ++k) {
          exact[3].add(k + 1, density * part(5, k) / (part(5, 0) + part(5, 1)));
        }
      }
    }
  }

  const LogDensity assigned = [](const double* x, double* grad) {
    double lp = normals({3, 3})(x, grad);
    grad[2] = 0;
    for (size_t i = 0; i < kMixedSize; ++i) {
      const int k = static_cast<int>(x[3 + i]) - 1;
      lp += component(x, i, k);
      grad[k] += kMixed[i] - x[k];
      grad[2] += k == 0 ? 1 / x[2] : -1 / (1 - x[2]);
      grad[3 + i] = NAN;  // ignored
    }
    return lp;
  };
  const auto assign = [](const double* x, double* z, mw_call* call) {
    for (size_t i = 0; i < kMixedSize; ++i) {
      const double odds = std::exp(component(x, i, 1) - component(x, i, 0));
      z[i] = uniform(call) * (1 + odds) < 1 ? 1 : 2;
    }
    return MW_OK;
  };
  const char* declarations =
      "ordered[2] mu; real<lower=0, upper=1> w; array[12] int<lower=1, upper=2> z;";
  for (const Model& model : {Model(declarations, assigned), Model(declarations, assigned, 0),
                             Model(declarations, assigned).gibbs("z", assign)}) {
    const Draws draws = sample(model, {}, 4000);
    const char* elements[] = {"mu[1]", "mu[2]", "w", "z[6]"};
    for (int k = 0; k < 4; ++k) {
      EXPECT_TRUE(has_moments(draws, elements[k], exact[k].mean(), exact[k].sd()));
    }
    EXPECT_EQ(warning(draws, MW_WARNING_STUCK) + warning(draws, MW_WARNING_GRADIENT), "");
  }
}

// Events at known times, at one rate up to the change and at another after it, under exponential
// priors. The rates integrate out.
class ChangePoint : public testing::TestWithParam<int64_t> {};
INSTANTIATE_TEST_SUITE_P(, ChangePoint, testing::Values(100, 1000, 100'000, 1'000'000'000));

TEST_P(ChangePoint, IsFoundAmongAnyNumberOfValues) {
  const auto length = static_cast<double>(GetParam());
  // 60 events in the first 3 tenths, and 28 in the rest.
  const auto before = [](double t) { return std::floor(t < 0.3 ? 200 * t : 48 + 40 * t); };
  const Model model((integer(1, GetParam()) + "real<lower=0> early, late;").c_str(),
                    [=](const double* x, double* grad) {
                      const double t = (x[0] - 0.5) / length;
                      const double n = before(t);
                      grad[1] = n / x[1] - t - 0.01;
                      grad[2] = (88 - n) / x[2] - (1.01 - t);
                      return n * std::log(x[1]) - x[1] * (t + 0.01) + (88 - n) * std::log(x[2]) -
                             x[2] * (1.01 - t);
                    });
  Moments place;
  Moments early;
  const double cells = std::min(length, 1e5);
  for (double k = 1; k <= cells; ++k) {
    const double t = (k - 0.5) / cells;
    const double n = before(t);
    const double weight = std::exp(std::lgamma(n + 1) - (n + 1) * std::log(t + 0.01) +
                                   std::lgamma(89 - n) - (89 - n) * std::log(1.01 - t) - 300);
    place.add(t * length + 0.5, weight);
    // Two points with the mean and variance of its gamma distribution.
    for (const int side : {-1, 1})
      early.add((n + 1 + side * std::sqrt(n + 1)) / (t + 0.01), weight);
  }
  const Sampler run = sampler(model);
  const Draws draws = pull(run, 3000);
  EXPECT_TRUE(has_moments(draws, "k", place.mean(), place.sd()));
  EXPECT_TRUE(has_moments(draws, "early", early.mean(), early.sd()));
  EXPECT_LT(evaluations_for_each_draw(run, 3000), 14);
  EXPECT_EQ(all_warnings(draws), "");
}

TEST(Integers, ANarrowPeakAmongABillionValuesIsCheap) {
  const Sampler run =
      sampler(of_values(integer(-1'000'000'000, 1'000'000'000),
                        [](const double* x) { return -std::pow((x[0] - 123456789) / 3, 2) / 2; }));
  const Draws draws = pull(run, 2000);
  EXPECT_TRUE(has_moments(draws, "k", 123456789, 3));
  EXPECT_GT(statistic(draws, "k", "ess_bulk"), 3000);
  EXPECT_LT(evaluations_for_each_draw(run, 2000), 10);
  EXPECT_EQ(all_warnings(draws), "");
}

TEST(Integers, SeparateModesGetTheirShares) {
  for (const int64_t count : {100, 1000}) {
    const Sampler run = sampler(of_values(integer(1, count), [](const double* x) {
      return x[0] == 7    ? std::log(0.6)
             : x[0] == 52 ? std::log(0.1)
             : x[0] == 93 ? std::log(0.3)
                          : -50;
    }));
    const Draws draws = pull(run, 4000);
    EXPECT_NEAR(share(draws, "k", 7), 0.6, 0.02);
    EXPECT_NEAR(share(draws, "k", 52), 0.1, 0.012);
    EXPECT_LT(evaluations_for_each_draw(run, 4000), 5);
    EXPECT_EQ(all_warnings(draws), "");
  }
}

TEST(Integers, EveryValueOfAJaggedDistributionGetsItsShareWithOrWithoutWarmUp) {
  const auto weight = [](double k) { return std::fmod(k * k, 7); };
  double sum = 0;
  for (int k = -10; k <= 19; ++k) sum += weight(k);
  const Model model =
      of_values(integer(-10, 19), [=](const double* x) { return std::log(weight(x[0])); });
  for (const Settings& settings : {Settings(), Settings{{"warmup", 0}}}) {
    const Draws draws = sample(model, settings, 25000);
    for (int k = -10; k <= 19; ++k) EXPECT_NEAR(share(draws, "k", k), weight(k) / sum, 0.004);
  }
}

TEST(Integers, TheStartFindsASmallCornerOfAWideRange) {
  const Model model = of_values("array[5] " + integer(0, 1'000'000'000), [](const double* x) {
    return std::accumulate(x, x + 5, 0.0) <= 2 ? 0 : -HUGE_VAL;
  });
  EXPECT_NEAR(share(sample(model, {}, 3000), "k[2]", 0), 15.0 / 21, 0.03);
}

TEST(Integers, StartingValuesAndWarmStartsHoldThem) {
  Reals first;
  const Model model((integer(0, 5000) + "real mu;").c_str(), [&](const double* x, double* grad) {
    if (first.empty()) first = {x[0], x[1]};
    return normals({1})(x + 1, grad + 1) - std::pow((x[0] - 4000) / 10, 2) / 2;
  });
  const Sampler run = sampler(model, {{"init", Init{"k", {5000}}}, {"chains", 1}});
  const Draws draws = pull(run, 10);
  EXPECT_EQ(first[0], 5000);

  first.clear();
  const Sampler again = sampler(model, {{"warm_start", warm_start(run)}, {"chains", 1}});
  EXPECT_TRUE(has_moments(pull(again, 2000), "k", 4000, 10));
  EXPECT_THAT(first, ElementsAre(values(draws, "k").back(), values(draws, "mu").back()));
  EXPECT_LT(total(again, "warmup_iterations"), 0.6 * total(run, "warmup_iterations"));

  const auto refusal = [&](double k) {
    return failure(MW_ERROR_OPTION, [&] { sampler(model, {{"init", Init{"k", {k}}}}); });
  };
  EXPECT_THAT(refusal(2.5), HasSubstr("k is 2.5, but it must be a whole number"));
  EXPECT_THAT(refusal(5001), HasSubstr("must be at most 5000"));
}

Draws through_csv(const Draws& draws) {
  std::vector<Draws> chains;
  std::vector<const mw_draws*> pointers;
  for (size_t k = 0; k < mw_draws_chains(draws.get()); ++k) {
    const Handle<mw_bytes> text(
        mw_draws_to_csv(draws.get(), k, MW_CSV_ALL, mw_draws_count(draws.get()), nullptr, nullptr,
                        Checked()),
        mw_bytes_free);
    const auto* letters = reinterpret_cast<const char*>(mw_bytes_data(text.get()));
    chains.emplace_back(mw_draws_from_csv(letters, mw_bytes_size(text.get()), Checked()),
                        mw_draws_free);
    pointers.push_back(chains.back().get());
  }
  return {mw_draws_join_chains(pointers.data(), pointers.size(), Checked()), mw_draws_free};
}

TEST(Integers, OneThatRightlyRestsRaisesNoAlarm) {
  const Model certain = of_values(integer(1, 3), [](const double* x) { return -100 * x[0]; });
  const Model rare(
      (integer(0, 1, "rare") + integer(0, 1, "sure") + integer(4, 4) + "real mu;").c_str(),
      [](const double* x, double* grad) {
        return -7.5 * x[0] + 100 * x[1] + normals({1})(x + 3, grad + 3);
      });
  for (const Model& model : {certain, rare}) {
    for (int64_t seed = 1; seed <= 5; ++seed) {
      const Draws draws = sample(model, {{"seed", seed}});
      EXPECT_EQ(all_warnings(draws), "");
      EXPECT_EQ(all_warnings(through_csv(draws)), "");
    }
  }
}

TEST(Integers, ChainsThatRestAtDifferentValuesAreStuck) {
  // Neither can change alone.
  const Model tied("int<lower=0, upper=1> a, b; real mu;", [](const double* x, double* grad) {
    return x[0] == x[1] ? normals({1})(x + 2, grad + 2) : -HUGE_VAL;
  });
  const Draws draws = sample(tied, {{"init", Init{"a", {0}}}, {"init", Init{"a", {1}, 2}}});
  EXPECT_THAT(warning(draws, MW_WARNING_STUCK),
              HasSubstr("a (and 1 other variable) never moved in chain 3"));
  EXPECT_EQ(all_warnings(through_csv(draws)), all_warnings(draws));
}

TEST(Integers, AreTheirOwnCoordinates) {
  Model model("real<lower=0> s; array[2] int<lower=0, upper=3> k; real<lower=0, upper=3> t;",
              [](const double* x, double* grad) {
                std::fill_n(grad, 4, -1.0);
                return -(x[0] + x[1] + x[2] + x[3]);
              });
  EXPECT_EQ(mw_model_variable_role(model.get(), 0), MW_ROLE_PARAMETER);
  EXPECT_EQ(mw_model_variable_role(model.get(), 1), MW_ROLE_PARAMETER_INT);
  ASSERT_EQ(mw_model_dimension(model.get()), 4);

  const Reals points = {0, 3, 0, 0, 0, 0.5, 0, 0, 0, 4, 0, 0};
  Reals x(12);
  Reals lps(3);
  Reals gradients(12);
  mw_model_constrain(model.get(), points.data(), 3, x.data(), Checked());
  EXPECT_THAT(std::span(x).first(4), ElementsAre(1, 3, 0, 1.5));
  EXPECT_TRUE(std::isnan(x[5]) && std::isnan(x[9]));
  mw_model_log_density(model.get(), points.data(), 3, MW_NO_JACOBIAN, lps.data(), gradients.data(),
                       Checked());
  EXPECT_THAT(lps, ElementsAre(-5.5, -HUGE_VAL, -HUGE_VAL));
  EXPECT_THAT(std::span(gradients).first(4), ElementsAre(-1, 0, 0, -0.75));
  mw_model_log_density(model.get(), x.data(), 1, MW_AT_DECLARED, lps.data(), gradients.data(),
                       Checked());
  EXPECT_THAT(std::span(gradients).first(4), ElementsAre(-1, 0, 0, -1));

  Reals back(4);
  mw_model_unconstrain(model.get(), x.data(), 1, back.data(), Checked());
  EXPECT_THAT(back, ElementsAre(0, 3, 0, 0));
  x[2] = 1.5;
  EXPECT_THAT(
      failure(MW_ERROR_ARGUMENT,
              [&] { mw_model_unconstrain(model.get(), x.data(), 1, back.data(), Checked()); }),
      HasSubstr("k[2] is 1.5, but it must be a whole number"));
}

TEST(Integers, DerivedQuantitiesNeverSeeOneOutOfRange) {
  const auto derive = [](int64_t upper, const Draws& draws) {
    Model model = of_values(integer(1, upper), [](const double*) { return 0; });
    model.derived("real twice;", [](const double* x, double* out, mw_call*) {
      out[0] = 2 * x[0];
      return MW_OK;
    });
    return Draws(mw_model_derive(model.get(), draws.get(), 1, Checked()), mw_draws_free);
  };
  const Draws draws = sample(three_states());
  EXPECT_EQ(share(derive(3, draws), "twice", 6), share(draws, "k", 3));
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [&] { derive(2, draws); }),
              HasSubstr("k is 3, but it must be at most 2"));
}

}  // namespace
}  // namespace harness
