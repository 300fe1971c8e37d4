#include <algorithm>
#include <boost/math/distributions/extreme_value.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <functional>
#include <numbers>
#include <set>

#include "client.h"

namespace client {
namespace {

using Cdf = std::function<double(double)>;

constexpr std::size_t kDraws = 20000;

// The Kolmogorov distance, taken at every 200th draw. By the Dvoretzky-Kiefer-Wolfowitz inequality
// a right generator passes 2.5 / sqrt(n) less than once in 100,000 times, discrete or not.
void expect_distribution(Values draws, const Cdf& cdf) {
  ASSERT_THAT(draws, testing::Each(testing::Not(testing::IsNan())));
  std::ranges::sort(draws);
  for (std::size_t i = 100; i < draws.size(); i += 200) {
    const double at_most = std::ranges::upper_bound(draws, draws[i]) - draws.begin();
    ASSERT_NEAR(at_most / draws.size(), cdf(draws[i]), 2.5 / std::sqrt(draws.size()))
        << "at " << draws[i];
  }
}

double lower_gamma(double shape, double x) { return boost::math::gamma_p(shape, x); }
double lower_beta(double a, double b, double x) { return boost::math::ibeta(a, b, x); }
double inverse_logit(double x) { return 1 / (1 + std::exp(-x)); }

Cdf normal(double mean, double sd) {
  return [=](double x) { return std::erfc((mean - x) / (sd * std::numbers::sqrt2)) / 2; };
}
Cdf student(double nu, double mu, double sigma) {
  return [=](double x) {
    const double tail = lower_beta(nu / 2, 0.5, nu / (nu + std::pow((x - mu) / sigma, 2))) / 2;
    return x < mu ? tail : 1 - tail;
  };
}
Cdf gamma(double shape, double rate) {
  return [=](double x) { return lower_gamma(shape, rate * x); };
}
Cdf beta(double a, double b) {
  return [=](double x) { return lower_beta(a, b, x); };
}
Cdf binomial(double trials, double p) {
  return [=](double k) { return k >= trials ? 1 : 1 - lower_beta(k + 1, trials - k, p); };
}
Cdf poisson(double mean) {
  return [=](double k) { return 1 - lower_gamma(k + 1, mean); };
}
Cdf neg_binomial(double mean, double shape) {
  return [=](double k) { return lower_beta(shape, k + 1, shape / (shape + mean)); };
}
Cdf beta_binomial(double trials, double a, double b) {
  return [=](double k) {
    double sum = 0;
    for (int j = 0; j <= k; ++j) {
      sum += boost::math::beta(j + a, trials - j + b) / boost::math::beta(j + 1.0, trials - j + 1);
    }
    return sum / (boost::math::beta(a, b) * (trials + 1));
  };
}

struct Case {
  std::string family;
  Values args;
  Cdf cdf;
};

// At huge arguments a limiting distribution is closer to the truth than the test can see.
std::vector<Case> cases() {
  return {
      {"normal", {1, 2}, normal(1, 2)},
      {"lognormal", {1, 2}, [](double x) { return normal(1, 2)(std::log(x)); }},
      {"student_t", {3, 1, 2}, student(3, 1, 2)},
      {"student_t", {0.05, 0, 1}, student(0.05, 0, 1)},
      {"student_t", {1e300, 1, 2}, normal(1, 2)},
      {"cauchy", {1, 2}, student(1, 1, 2)},
      {"double_exponential",
       {1, 2},
       [](double x) { return 0.5 + std::copysign(gamma(1, 0.5)(std::abs(x - 1)), x - 1) / 2; }},
      {"logistic", {1, 2}, [](double x) { return inverse_logit((x - 1) / 2); }},
      {"gumbel", {1, 2}, [](double x) { return cdf(boost::math::extreme_value(1, 2), x); }},
      {"exponential", {3}, gamma(1, 3)},
      {"gamma", {1, 3}, gamma(1, 3)},
      {"gamma", {4.5, 3}, gamma(4.5, 3)},
      {"gamma", {0.01, 3}, gamma(0.01, 3)},
      {"gamma", {1e20, 1}, normal(1e20, 1e10)},
      {"inv_gamma", {0.7, 3}, [](double x) { return 1 - gamma(0.7, 3)(1 / x); }},
      {"chi_square", {5}, gamma(2.5, 0.5)},
      {"weibull", {0.6, 2}, [](double x) { return gamma(1, 1)(std::pow(x / 2, 0.6)); }},
      {"pareto", {2, 1.5}, [](double x) { return 1 - std::pow(2 / x, 1.5); }},
      {"beta", {2, 5}, beta(2, 5)},
      {"beta", {0.3, 0.6}, beta(0.3, 0.6)},
      {"beta", {1e-200, 3e-200}, binomial(1, 0.25)},
      {"beta", {2, 1e200}, gamma(2, 1e200)},
      {"uniform", {-1e308, 1e308}, [](double x) { return x / 1e308 / 2 + 0.5; }},
      {"bernoulli", {0.3}, binomial(1, 0.3)},
      {"bernoulli_logit", {1.2}, binomial(1, inverse_logit(1.2))},
      {"binomial", {12, 0.8}, binomial(12, 0.8)},
      {"binomial", {500, 0.3}, binomial(500, 0.3)},
      {"binomial", {4e15, 0.25}, normal(1e15, std::sqrt(7.5e14))},
      {"binomial", {4e15, 1e-15}, poisson(4)},
      {"binomial_logit", {30, -0.5}, binomial(30, inverse_logit(-0.5))},
      {"binomial_logit",
       {1e15, 34},
       [](double k) { return k == 1e15 ? 1 : 1 - poisson(1e15 * std::exp(-34))(1e15 - k - 1); }},
      {"beta_binomial", {20, 0.7, 2}, beta_binomial(20, 0.7, 2)},
      {"poisson", {0.4}, poisson(0.4)},
      {"poisson", {37}, poisson(37)},
      {"poisson", {2e6}, poisson(2e6)},
      {"poisson", {1e22}, normal(1e22, 1e11)},
      {"poisson_log", {1.5}, poisson(std::exp(1.5))},
      {"neg_binomial", {2.5, 0.5}, neg_binomial(5, 2.5)},
      {"neg_binomial_2", {40, 0.1}, neg_binomial(40, 0.1)},
      {"neg_binomial_2", {3.5, 1e300}, poisson(3.5)},
      {"neg_binomial_2_log", {2, 3}, neg_binomial(std::exp(2), 3)},
  };
}

TEST(Generator, FollowsEachFamilysDistribution) {
  std::set<std::string> covered;
  int seed = 0;
  for (const Case& given : cases()) {
    SCOPED_TRACE(given.family + testing::PrintToString(given.args));
    Columns args;
    for (const double x : given.args) args.push_back({x});
    expect_distribution(draw(given.family, args, kDraws, ++seed), given.cdf);
    covered.insert(given.family);
  }
  EXPECT_THAT(covered, testing::UnorderedElementsAreArray(family_names()));
}

TEST(Generator, IsCertainAtTheEdges) {
  EXPECT_EQ(draw("binomial", {{0, 9, 9, 1e15, 1e15}, {0.5, 0, 1, 0, 1}}, 5),
            (Values{0, 0, 9, 0, 1e15}));
  EXPECT_EQ(draw("bernoulli_logit", {{-kInfinity, kInfinity}}, 2), (Values{0, 1}));
  EXPECT_EQ(draw("poisson", {{0, 1e-300, 1e300}}, 3), (Values{0, 0, 1e300}));
  EXPECT_EQ(draw("poisson_log", {{-kInfinity, 800, 1e5}}, 3), (Values{0, kInfinity, kInfinity}));
}

TEST(Generator, SimulatesWithFixedAndFreeArguments) {
  const Values trials = {3, 50, 700};
  EXPECT_EQ(simulate(prepare("binomial", {0, 0, 0}, {trials, {}}), {{0.4}}),
            draw("binomial", {trials, {0.4}}, 3));
}

TEST(Generator, NamesAnInvalidArgument) {
  EXPECT_THAT(error_of([] {
                draw("normal", {{0}, {1, -1}}, 2);
              }),
              IsError(MW_ERROR_ARGUMENT, "sigma[2] is -1"));
  EXPECT_THAT(error_of([] {
                draw("uniform", {{1}, {1}}, 2);
              }),
              IsError(MW_ERROR_ARGUMENT, "lower bound"));
  EXPECT_THAT(error_of([] {
                draw("poisson", {{1, 2}}, 3);
              }),
              IsError(MW_ERROR_ARGUMENT, "2 values of lambda"));
}

Values stream_of(std::int64_t seed, std::uint64_t stream, double (*next)(mw_random*)) {
  const std::shared_ptr<mw_random> random(mw_random_new(seed, stream, nullptr), mw_random_free);
  Values draws(kDraws);
  for (double& x : draws) x = next(random.get());
  return draws;
}

TEST(Random, GivesEachSeedAndStreamItsOwnSequence) {
  const Values draws = stream_of(1, 2, mw_random_uniform);
  EXPECT_EQ(draws, stream_of(1, 2, mw_random_uniform));
  EXPECT_NE(draws, stream_of(2, 1, mw_random_uniform));
  EXPECT_NE(draws, stream_of(1, 3, mw_random_uniform));
  expect_distribution(draws, beta(1, 1));
  expect_distribution(stream_of(-1, 0, mw_random_normal), normal(0, 1));
  EXPECT_TRUE(std::isnan(mw_random_uniform(nullptr)));
}

}  // namespace
}  // namespace client
