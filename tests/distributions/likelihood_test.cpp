#include <algorithm>
#include <thread>

#include "client.h"
#include "reference_rows.h"

namespace client {
namespace {

using testing::Each;
using testing::ElementsAre;

TEST(Likelihood, ListsFamiliesAndTheirArguments) {
  EXPECT_EQ(family_names().size(), 25);
  EXPECT_STREQ(mw_family_argument("student_t", 0), "nu");
  EXPECT_STREQ(mw_family_argument("student_t", 2), "sigma");
  EXPECT_EQ(mw_family_argument("student_t", 3), nullptr);
  EXPECT_EQ(mw_family_argument("student_t", SIZE_MAX), nullptr);
  EXPECT_EQ(mw_family_argument("student", 0), nullptr);
  EXPECT_EQ(mw_family_argument(nullptr, 0), nullptr);
}

TEST(Likelihood, NormalDoesNotDependOnWhereTheDataLie) {
  Values y = draw("normal", {{0.3}, {0.01}}, 1000);
  Values shifted = y;
  for (std::size_t i = 0; i < y.size(); ++i) y[i] = (shifted[i] += 1e9) - 1e9;
  const Result expected = log_density("normal", {y, {0.3125}, {0.02}});
  for (const std::size_t sigmas : {std::size_t{1}, y.size()}) {
    const Result result =
        evaluate(prepare("normal", shifted), {{1e9 + 0.3125}, Values(sigmas, 0.02)});
    EXPECT_TRUE(close(result, {expected.value, {expected.partials[1]}}));
  }
  EXPECT_TRUE(close(evaluate(prepare("normal", shifted), {{1e9 + 0.3125}, {0.02}}).partials[1],
                    expected.partials[2]));
}

TEST(Likelihood, CollapsesSharplyPeakedDataAccurately) {
  const std::vector<std::pair<std::string, Columns>> cases = {
      {"gamma", {{1e13}, {3}}},      {"inv_gamma", {{1e10}, {3}}},     {"chi_square", {{1e10}}},
      {"beta", {{1e10}, {3e10}}},    {"lognormal", {{20}, {1e-6}}},    {"pareto", {{7}, {1e9}}},
      {"poisson", {{2e9}}},          {"poisson_log", {{21}}},          {"poisson_log", {{9.2103}}},
      {"binomial", {{5e10}, {0.3}}}, {"binomial_logit", {{1e9}, {20}}}};
  for (auto [family, args] : cases) {
    SCOPED_TRACE(family);
    const Values y = draw(family, args, 500);
    Columns operands = args;
    operands.insert(operands.begin(), y);
    const Result expected = log_density(family, operands);

    const std::size_t first = has_trials(family) ? 1 : 0;
    const Likelihood likelihood =
        first == 1 ? prepare(family, y, {args[0], {}}) : prepare(family, y);
    const Result result = evaluate(likelihood, {args.begin() + first, args.end()});
    EXPECT_NEAR(result.value, expected.value, value_tolerance(expected.value));
    for (std::size_t k = first; k < args.size(); ++k) {
      const double partial = expected.partials[k + 1][0];
      EXPECT_NEAR(result.partials[k - first][0], partial, partial_tolerance(partial, args[k][0]));
    }
  }
}

TEST(Likelihood, OneLogarithmOfAProductServesHugeAndTinyTerms) {
  const Values y(20000, 1);
  const Values far(y.size(), 1e20);
  const std::vector<std::pair<std::string, Columns>> cases = {
      {"cauchy", {far, {1}}},
      {"student_t", {{3}, far, {1}}},
      {"student_t", {{100}, Values(y.size(), 0.5), {1}}},
      {"logistic", {y, {1}}},
      {"bernoulli_logit", {Values(y.size(), 0.1)}},
      {"bernoulli_logit", {Values(y.size(), 100)}}};
  for (const auto& [family, args] : cases) {
    Columns one = {{1}};
    for (const Values& argument : args) one.push_back({argument[0]});
    const Result each = log_density(family, one);
    const Result all = evaluate(prepare(family, y), args);
    EXPECT_NEAR(all.value / each.value, 20000, 1e-7) << family;
    if (args[0].size() == 1) {
      EXPECT_NEAR(all.partials[0][0] / each.partials[1][0], 20000, 1e-6) << family;
    }
  }
}

TEST(Likelihood, GivesZeroDensityOutsideADomainOrTheSupport) {
  const Values y = {1, 2, 3, 2};
  const std::vector<std::pair<std::string, Columns>> cases = {{"normal", {{0}, {0}}},
                                                              {"normal", {{0}, {1, 1, -1, 1}}},
                                                              {"normal", {{kInfinity}, {1}}},
                                                              {"gamma", {{-1}, {1}}},
                                                              {"student_t", {{0}, {0}, {1}}},
                                                              {"uniform", {{0}, {2.5}}},
                                                              {"uniform", {{1.5}, {4}}},
                                                              {"uniform", {{4}, {0}}},
                                                              {"pareto", {{1.5}, {1}}},
                                                              {"binomial", {{2}, {0.5}}},
                                                              {"binomial", {{5.5}, {0.5}}},
                                                              {"binomial", {{5}, {1.1}}},
                                                              {"beta_binomial", {{2}, {1}, {1}}},
                                                              {"poisson", {{0}}},
                                                              {"poisson_log", {{kInfinity}}},
                                                              {"poisson_log", {{800}}},
                                                              {"gumbel", {{1e6}, {1}}},
                                                              {"neg_binomial_2", {{1}, {-1}}}};
  for (const auto& [family, args] : cases) {
    const Result result = evaluate(prepare(family, y), args);
    EXPECT_EQ(result.value, -kInfinity) << family;
    EXPECT_THAT(result.partials, Each(Each(0))) << family;
  }
}

TEST(Likelihood, TakesInfiniteLogOddsAndLogRates) {
  EXPECT_TRUE(close(log_density("bernoulli_logit", {{1, 0}, {kInfinity, -kInfinity}}),
                    {0, {{0, 0}, {0, 0}}}));
  EXPECT_EQ(log_density("binomial_logit", {{4, 0}, {4}, {kInfinity, -kInfinity}}).value, 0);
  EXPECT_EQ(log_density("poisson_log", {{0}, {-kInfinity}}).value, 0);
}

TEST(Likelihood, HasAPoleAtZeroForAShapeBelowOne) {
  EXPECT_EQ(log_density("gamma", {{0}, {0.5}, {1}}).value, kInfinity);
  EXPECT_EQ(log_density("gamma", {{0, -1}, {0.5}, {1}}).value, -kInfinity);
}

TEST(Likelihood, NamesTheFirstImpossibleObservation) {
  Values counts(100, 3);
  counts[60] = counts[70] = 0;
  EXPECT_THAT(error_of([&] { prepare("gamma", counts, {}, "counts"); }),
              IsError(MW_ERROR_DATA, "counts[61] is 0, which gamma cannot take"));
  const std::vector<std::pair<std::string, Columns>> cases = {
      {"binomial", {{3, 2, 3}, {}}},    {"binomial_logit", {{2}, {}}},
      {"beta_binomial", {{2}, {}, {}}}, {"uniform", {{}, {2}}},
      {"pareto", {{1, 4, 1}, {}}},      {"poisson", {{1, 0, 1}}}};
  for (const auto& given : cases) {
    EXPECT_THAT(error_of([&] {
                  prepare(given.first, {1, 3, 3}, given.second);
                }),
                IsError(MW_ERROR_DATA, "y[2] is 3"));
  }
}

TEST(Likelihood, NamesABadArgument) {
  const Values y = {1, 2, 3};
  const Likelihood normal = prepare("normal", y);
  EXPECT_THAT(error_of([&] {
                prepare("binomial", y, {{5, 5.5, 5}, {}});
              }),
              IsError(MW_ERROR_DATA, "N[2] is 5.5"));
  EXPECT_THAT(error_of([&] {
                prepare("normal", y, {{}, {1, 1}});
              }),
              IsError(MW_ERROR_ARGUMENT, "2 values of sigma"));
  EXPECT_THAT(error_of([&] { prepare("nromal", y); }),
              IsError(MW_ERROR_ARGUMENT, "Did you mean \"normal\"?"));
  EXPECT_THAT(error_of([&] {
                evaluate(normal, {{0, 0}, {1}});
              }),
              IsError(MW_ERROR_ARGUMENT, "2 values of mu"));
  EXPECT_THAT(error_of([&] { evaluate(normal, {}); }),
              IsError(MW_ERROR_ARGUMENT, "\"args\" is NULL"));
  EXPECT_THAT(error_of([&] { evaluate(nullptr, {}); }),
              IsError(MW_ERROR_ARGUMENT, "\"likelihood\" is NULL"));
  EXPECT_THAT(error_of([&] {
                log_density("normal", {y, {0}, {1, 1}});
              }),
              IsError(MW_ERROR_ARGUMENT, "2 values of sigma"));
  EXPECT_THAT(error_of([&] {
                membership(normal, {{0}, {1}}, 1);
              }),
              IsError(MW_ERROR_ARGUMENT, "Only a mixture"));

  const double mu = 0;
  const double* args[] = {&mu, nullptr};
  mw_error* error = nullptr;
  EXPECT_TRUE(std::isnan(mw_likelihood_evaluate(normal.get(), args, nullptr, nullptr, &error)));
  EXPECT_THAT(error_of([&] { check(error); }), IsError(MW_ERROR_ARGUMENT, "sigma are NULL"));
}

TEST(Likelihood, StoresOnlyTheWantedPartials) {
  const Values y = draw("poisson", {{3}}, 50);
  const Likelihood counts = prepare("neg_binomial_2", y);
  const std::vector<std::pair<Likelihood, Columns>> cases = {
      {prepare("normal", y), {{1}, {2}}},
      {counts, {Values(50, 2), {3}}},
      {counts, {{2}, {1e200}}},
      {mix({counts, counts}), {{0.5}, {0.5}, {1}, {2}, {3}, {4}}}};
  for (const auto& [likelihood, args] : cases) {
    const Result all = evaluate(likelihood, args);
    Arrays arrays(args);
    EXPECT_EQ(mw_likelihood_evaluate(likelihood.get(), arrays.values.data(), arrays.sizes.data(),
                                     nullptr, nullptr),
              all.value);
    std::fill(arrays.partials.begin(), arrays.partials.end() - 1, nullptr);
    mw_likelihood_evaluate(likelihood.get(), arrays.values.data(), arrays.sizes.data(),
                           arrays.partials.data(), nullptr);
    EXPECT_EQ(arrays.outputs.back(), all.partials.back());
  }
}

TEST(Likelihood, GivesTheSameBitsOnManyThreads) {
  const Values y = draw("gamma", {{2}, {1}}, 500);
  const Likelihood likelihood = mix({prepare("gamma", y), prepare("student_t", y)});
  const auto total = [&](double shape) {
    double sum = 0;
    for (int i = 0; i < 50; ++i)
      sum += evaluate(likelihood, {{0.4}, {0.6}, {shape + i}, {1}, {3}, {0}, {1}}).value;
    return sum;
  };
  Values totals(3);
  std::vector<std::thread> threads;
  threads.reserve(3);
  for (int t = 0; t < 3; ++t) threads.emplace_back([&, t] { totals[t] = total(t + 1); });
  for (std::thread& thread : threads) thread.join();
  EXPECT_THAT(totals, ElementsAre(total(1), total(2), total(3)));
}

}  // namespace
}  // namespace client
