#include <algorithm>

#include "client.h"
#include "reference_rows.h"

namespace client {
namespace {

using testing::Each;
using testing::IsNan;

constexpr std::size_t kSize = 11;

// Two components that have the given log densities at every observation, less a shift that brings
// both within their reach.
struct Pair {
  Pair(double weight, double first, double second)
      : shift(std::max({0.0, first, second})), args{{weight}, {1 - weight}} {
    const Values y(kSize, 0);
    std::vector<Likelihood> components;
    for (const double log_density : {first - shift, second - shift}) {
      components.push_back(prepare(std::isinf(log_density) ? "uniform" : "double_exponential", y));
      const double scale = 1.0 / 64;
      args.push_back({std::isinf(log_density) ? 1 : scale * (std::log(32) - log_density)});
      args.push_back({std::isinf(log_density) ? 2 : scale});
    }
    mixture = mix(components);
  }

  void expect(double value, const std::optional<double>& first,
              const std::optional<double>& second) const {
    for (const double each : pointwise(mixture, args))
      EXPECT_TRUE(close(each + shift, value, value_tolerance(value)));
    // The partial for a component's log density is its share.
    const Values shares = membership(mixture, args, 2);
    for (std::size_t i = 0; i < shares.size(); ++i) {
      if (const auto& share = i < kSize ? first : second) {
        EXPECT_NEAR(shares[i], *share, 1e-7 * *share + 1e-20);
      }
    }
  }

  double shift;
  Columns args;
  Likelihood mixture;
};

TEST(Mixture, MatchesLogSumExp) {
  const auto rows = reference_rows("log_sum_exp");
  EXPECT_FALSE(rows.empty());
  for (const ReferenceRow& row : rows) {
    SCOPED_TRACE(row.text);
    Pair(0.5, row.args[0], row.args[1])
        .expect(row.value - std::log(2), row.partials[0], row.partials[1]);
  }
}

TEST(Mixture, MatchesLogMix) {
  const auto rows = reference_rows("log_mix");
  EXPECT_FALSE(rows.empty());
  for (const ReferenceRow& row : rows) {
    SCOPED_TRACE(row.text);
    const Pair pair(row.args[0], row.args[1], row.args[2]);
    pair.expect(row.value, row.partials[1], row.partials[2]);
    const Columns partials = evaluate(pair.mixture, pair.args).partials;
    const double by_weight = row.partials[0].value_or(kNaN);
    EXPECT_NEAR((partials[0][0] - partials[1][0]) / kSize, by_weight,
                partial_tolerance(by_weight, 1));
    EXPECT_THAT(partials, Each(Each(testing::Not(IsNan()))));
  }
}

TEST(Mixture, AgreesWithItsDefinition) {
  const std::size_t n = 1001;
  const Values y = draw("gamma", {{3}, {1}}, n);
  const std::vector<std::string> families = {"lognormal", "uniform", "student_t"};
  const std::vector<Columns> arguments = {
      {draw("normal", {{1}, {0.2}}, n), {0.7}}, {{1}, {4}}, {{5}, {2}, {1.5}}};
  Columns weights = {draw("uniform", {{0}, {0.8}}, n), {0.2}, {}};
  for (const double first : weights[0]) weights[2].push_back(0.8 - first);

  Columns args = weights;
  for (const Columns& own : arguments) args.insert(args.end(), own.begin(), own.end());
  Result expected = {0, {}};
  for (const Values& column : args) expected.partials.emplace_back(column.size());
  Values each, shares(3 * n);
  for (std::size_t i = 0; i < n; ++i) {
    const auto at = [i](auto& column) -> auto& { return column[i % column.size()]; };
    std::vector<Result> parts;
    double density = 0;
    for (std::size_t k = 0; k < 3; ++k) {
      Columns element = {{y[i]}};
      for (const Values& column : arguments[k]) element.push_back({at(column)});
      density +=
          at(weights[k]) * std::exp(parts.emplace_back(log_density(families[k], element)).value);
    }
    expected.value += each.emplace_back(std::log(density));
    for (std::size_t k = 0, next = 3; k < 3; ++k) {
      at(expected.partials[k]) += std::exp(parts[k].value) / density;
      const double share = shares[k * n + i] = at(weights[k]) * std::exp(parts[k].value) / density;
      for (std::size_t j = 1; j <= arguments[k].size(); ++j)
        at(expected.partials[next++]) += share * parts[k].partials[j][0];
    }
  }

  // The components' own handles are freed at once.
  const Likelihood mixture =
      mix({prepare(families[0], y), prepare(families[1], y), prepare(families[2], y)});
  EXPECT_TRUE(close(evaluate(mixture, args), expected));
  EXPECT_TRUE(close(pointwise(mixture, args), each));
  EXPECT_TRUE(close(membership(mixture, args, 3), shares));
}

TEST(Mixture, IgnoresAComponentWhosePartialsOverflow) {
  const Values y(kSize, 0);
  const Result normal = evaluate(prepare("normal", y), {{1}, {2}});
  const Result result = evaluate(mix({prepare("normal", y), prepare("gumbel", y)}),
                                 {{0.5}, {0.5}, {1}, {2}, {1e4}, {1}});
  EXPECT_TRUE(
      close(result, {normal.value + kSize * std::log(0.5),
                     {{2 * kSize}, {0}, normal.partials[0], normal.partials[1], {0}, {0}}}));
}

TEST(Mixture, HasZeroDensityAtBadWeightsOrAnInvalidComponent) {
  const Likelihood rate = prepare("exponential", Values(kSize, 1));
  const Likelihood mixture = mix({rate, rate});
  for (const Columns& args : std::vector<Columns>{{{0.5}, {0.6}, {1}, {2}},
                                                  {{-0.5}, {1.5}, {1}, {2}},
                                                  {{0}, {0}, {1}, {2}},
                                                  {{kNaN}, {1}, {1}, {2}},
                                                  {{0.5}, {0.5}, {1}, {-2}},
                                                  {{0}, {1}, {-1}, {2}}}) {
    const Result result = evaluate(mixture, args);
    EXPECT_EQ(result.value, -kInfinity);
    EXPECT_THAT(result.partials, Each(Each(0)));
    EXPECT_THAT(pointwise(mixture, args), Each(-kInfinity));
    EXPECT_THAT(membership(mixture, args, 2), Each(IsNan()));
  }
}

TEST(Mixture, TakesAHundredComponents) {
  const Likelihood component = prepare("student_t", draw("normal", {{0}, {1}}, 30));
  const Columns own = {{4}, {0.5}, {2}};
  Columns args(100, {0.01});
  for (int k = 0; k < 100; ++k) args.insert(args.end(), own.begin(), own.end());
  const Result expected = evaluate(component, own);
  const Result result = evaluate(mix(std::vector(100, component)), args);
  EXPECT_NEAR(result.value, expected.value, 1e-10);
  EXPECT_NEAR(result.partials.back()[0], expected.partials.back()[0] / 100, 1e-12);
  EXPECT_THAT(error_of([&] { mix(std::vector(101, component)); }),
              IsError(MW_ERROR_ARGUMENT, "1 to 100 components"));
}

TEST(Mixture, GivesZeroForNoObservations) {
  EXPECT_TRUE(close(evaluate(mix({prepare("poisson", {})}), {{1}, {2}}), {0, {{0}, {0}}}));
}

TEST(Mixture, RefusesComponentsThatDoNotFit) {
  const Likelihood normal = prepare("normal", {1, 2});
  EXPECT_THAT(error_of([&] { mix({}); }), IsError(MW_ERROR_ARGUMENT, "not 0"));
  EXPECT_THAT(error_of([&] { mix({normal, nullptr}); }), IsError(MW_ERROR_ARGUMENT, "NULL"));
  EXPECT_THAT(error_of([&] {
                mix({normal, mix({normal})});
              }),
              IsError(MW_ERROR_ARGUMENT, "Component 2 is itself"));
  EXPECT_THAT(error_of([&] {
                mix({normal, prepare("normal", {1, 3})});
              }),
              IsError(MW_ERROR_ARGUMENT, "other observations"));
  EXPECT_THAT(error_of([&] {
                evaluate(mix({normal}), {{1}, {0}, {1, 1, 1}});
              }),
              IsError(MW_ERROR_ARGUMENT, "sigma of component 1"));
}

TEST(Mixture, SimulatesEachComponentAsOftenAsItsWeight) {
  const Likelihood box = prepare("uniform", Values(10000, 0));
  const Likelihood mixture = mix({box, box, box});
  Columns args = {{0.3}, {0.7}, {0}, {0}, {1}, {2}, {3}, {4}, {5}};
  const Values draws = simulate(mixture, args);
  EXPECT_NEAR(std::ranges::count_if(draws, [](double x) { return x < 1; }), 3000,
              4 * std::sqrt(2100));
  EXPECT_THAT(draws, Each(testing::Lt(3)));
  args[2] = {0.1};
  EXPECT_THAT(error_of([&] { simulate(mixture, args); }),
              IsError(MW_ERROR_ARGUMENT, "must sum to 1"));
}

}  // namespace
}  // namespace client
