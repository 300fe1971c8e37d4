#include "draws/psis.h"

#include <algorithm>
#include <numeric>

#include "draws/fixtures.h"

namespace mixwell::test {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::Pointwise;

// The logarithms of Pareto draws of shape k.
Values pareto(std::size_t size, double k) {
  return changed(uniform(size), [=](double u, std::size_t) { return -k * std::log(0.50001 + u); });
}

double total(const Smoothed& smoothed) {
  return std::accumulate(smoothed.log_weights.begin(), smoothed.log_weights.end(), 0.0,
                         [](double sum, double log_weight) { return sum + std::exp(log_weight); });
}

TEST(Psis, MatchesLoo) {
  struct Case {
    std::size_t size;
    double shape, r_eff, k, largest_log_weight;
  };
  // From psis() of loo 2.5.1.
  const Case cases[] = {
      {4000, 0.3, 1, 0.19545155054, -6.30387620913},
      {4000, 0.9, 0.25, 0.750707104101, -2.95323839349},
      {1000, -0.5, 1.5, -0.855366391531, -6.50735483211},
      {21, 0.5, 1, 0.784378684805, -1.61666720757},
  };
  for (const Case& expected : cases) {
    const Smoothed found = smooth_log_ratios(pareto(expected.size, expected.shape), expected.r_eff);
    EXPECT_NEAR(found.pareto_k, expected.k, 1e-9);
    EXPECT_NEAR(std::ranges::max(found.log_weights), expected.largest_log_weight, 1e-9);
    EXPECT_NEAR(total(found), 1, 1e-12);
  }
}

TEST(Psis, IgnoresAnOffset) {
  const Smoothed plain = smooth_log_ratios(pareto(1000, 0.5));
  for (const double offset : {-1e5, 1e5}) {
    const Smoothed moved = smooth_log_ratios(
        changed(pareto(1000, 0.5), [=](double x, std::size_t) { return x + offset; }));
    EXPECT_NEAR(moved.pareto_k, plain.pareto_k, 1e-8);
    EXPECT_THAT(moved.log_weights, Pointwise(DoubleNear(1e-8), plain.log_weights));
  }
}

TEST(Psis, TrustsConstantRatios) {
  for (const std::size_t size : {4, 100, 4000}) {
    for (const double noise : {0.0, 1e-14}) {
      const Smoothed found = smooth_log_ratios(changed(
          pareto(size, 1), [=](double x, std::size_t) { return -7 + noise * std::exp(x); }));
      EXPECT_EQ(found.pareto_k, 0);
      EXPECT_LE(found.pareto_k, pareto_k_limit(size));
      EXPECT_THAT(found.log_weights, Each(DoubleNear(-std::log(size), 1e-8)));
    }
  }
}

TEST(Psis, JudgesTiesByTheirWeight) {
  const auto two_levels = [](std::size_t raised, double level) {
    Values ratios(4000);
    std::fill_n(ratios.begin(), raised, level);
    return smooth_log_ratios(ratios);
  };
  for (const std::size_t raised : {1, 4, 30, 140, 2000}) {
    const Smoothed found = two_levels(raised, std::log(3));
    EXPECT_EQ(found.pareto_k, 0);
    EXPECT_NEAR(found.log_weights[0], std::log(3 / (4000 + 2.0 * raised)), 1e-12);
  }
  EXPECT_LT(two_levels(170, 1).pareto_k, 0);
  EXPECT_EQ(two_levels(6, 20).pareto_k, kInfinity);

  const auto above_an_atom = [](double k) {
    return smooth_log_ratios(changed(
        pareto(4000, k), [=](double x, std::size_t) { return std::max(x, -k * std::log(0.03)); }));
  };
  EXPECT_LT(above_an_atom(0.1).pareto_k, 0.5);
  EXPECT_GT(above_an_atom(1.5).pareto_k, 1);
}

TEST(Psis, GivesNoWeightToImpossibleDraws) {
  for (const double impossible : {-kInfinity, kNan}) {
    const Smoothed found = smooth_log_ratios(changed(
        pareto(4000, 0.1), [=](double x, std::size_t i) { return i % 10 == 0 ? x : impossible; }));
    EXPECT_LT(found.pareto_k, 0.5);
    EXPECT_EQ(std::ranges::count(found.log_weights, -kInfinity), 3600);
    EXPECT_NEAR(total(found), 1, 1e-12);
  }
}

TEST(Psis, DistrustsWhatItCannotFit) {
  Values one_possible(100, -kInfinity);
  one_possible[3] = 2;
  Values one_infinite(100);
  one_infinite[3] = kInfinity;
  for (const Values& ratios : {pareto(kFewestDrawsToSmooth - 1, 0.1), pareto(1000, 500), Values{1},
                               Values(100, -kInfinity), one_possible, one_infinite}) {
    const Smoothed found = smooth_log_ratios(ratios);
    EXPECT_EQ(found.pareto_k, kInfinity);
    EXPECT_NEAR(total(found), 1, 1e-12);
  }
  EXPECT_THAT(smooth_log_ratios({}).log_weights, IsEmpty());
}

TEST(Psis, AsksMoreOfFewerDraws) {
  EXPECT_DOUBLE_EQ(pareto_k_limit(100), 0.5);
  EXPECT_LT(pareto_k_limit(2154), 0.7);
  EXPECT_EQ(pareto_k_limit(2155), 0.7);
}

}  // namespace
}  // namespace mixwell::test
