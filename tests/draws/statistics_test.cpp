// The expected figures come from R's posterior 1.4.0 on the same inputs.
#include <algorithm>
#include <array>
#include <numeric>

#include "draws/autocovariance.h"
#include "draws/fixtures.h"
#include "draws/ranks.h"

namespace mixwell::test {
namespace {

auto close_to(double expected) { return testing::DoubleNear(expected, 1e-9 * std::abs(expected)); }

mw_draws column(const Values& values, std::size_t chains) {
  return mw_draws(table(chains, {{"x", values}}));
}

double statistic(const mw_draws& draws, const char* name) {
  mw_error* err = nullptr;
  const double value = mw_draws_statistic(&draws, "x", name, &err);
  EXPECT_STREQ(mw_error_message(err), nullptr);
  mw_error_free(err);
  return value;
}

const char* reason(const mw_draws& draws) {
  return mw_draws_undefined_reason(&draws, "x", nullptr);
}

void expect_mixing(const mw_draws& draws, double rhat, double ess_bulk) {
  EXPECT_THAT(statistic(draws, "rhat"), close_to(rhat));
  EXPECT_THAT(statistic(draws, "ess_bulk"), close_to(ess_bulk));
}

constexpr std::array kNames = {
    "mean",     "median", "sd",      "mad",      "q2.5",      "rhat",    "ess_bulk", "ess_tail",
    "ess_mean", "ess_sd", "ess_q25", "ess_q100", "mcse_mean", "mcse_sd", "mcse_q5",  "mcse_q50"};

void expect_all(const mw_draws& draws, const std::array<double, kNames.size()>& expected) {
  std::array<double, kNames.size()> together{};
  mw_draws_summary(&draws, kNames.data(), kNames.size(), together.data(), nullptr);
  for (std::size_t i = 0; i < kNames.size(); ++i) {
    SCOPED_TRACE(kNames[i]);
    if (std::isnan(expected[i])) {
      EXPECT_THAT(together[i], IsNan());
    } else {
      EXPECT_THAT(together[i], close_to(expected[i]));
    }
    EXPECT_THAT(statistic(draws, kNames[i]), testing::NanSensitiveDoubleEq(together[i]));
  }
}

Values base() { return uniform(160); }

TEST(Statistics, MatchPosteriorOnOddLengths) {
  expect_all(column(autoregressive(1503, 0.8), 3),
             {0.03366009499265, 0.0285938653311, 0.459457258483, 0.4762536530291, -0.8483149231432,
              1.005098183636, 139.0207586509, 452.4685116069, 138.4681738973, 460.8182283727,
              229.7951661003, 1512.145553082, 0.03904542321006, 0.01471629747101, 0.03865285529105,
              0.03757238370623});
  expect_mixing(column(uniform(164), 4), 1.01556686198, 213.426337559);
}

TEST(Statistics, MatchPosteriorOnSlowChains) {
  expect_all(
      column(autoregressive(40000, 0.999), 2),
      {0.4830507903584, 0.2624751372207, 5.469017157732, 5.500146153987, -10.34254482541,
       1.037432738931, 37.92682498877, 61.61601737718, 38.168436866, 65.35843772817, 53.65653908797,
       40008.00240064, 0.8852319876569, 0.5240054126601, 1.553138622311, 0.939807433343});
}

TEST(Statistics, MatchPosteriorOnARandomWalk) {
  expect_all(
      column(autoregressive(40000, 1), 2),
      {2.184922956848, 3.972946166992, 10.71886554244, 10.2452351944, -20.66965408325, 1.240915741,
       6.726621887579, 27.85944307466, 6.830112795443, 19.31622488422, 13.51952418956,
       40008.00240064, 4.101426047507, 1.454660333267, 4.082893371582, 4.926765441895});
}

TEST(Statistics, MatchPosteriorOnTinyChains) {
  expect_all(column(uniform(14), 2),
             {-0.1220833914621, -0.1447677612305, 0.2660694434064, 0.27185675354, -0.4614902496338,
              1.29084369756, 6, 6, 6, 6, 6, 6, 0.1086223954153, 0.06662801413466, 0.08468627929688,
              0.1160736083984});
}

TEST(Statistics, MatchPosteriorOnTies) {
  const auto steps = [](double x, auto) { return std::floor(4 * x); };
  expect_all(column(changed(autoregressive(1200, 0.7), steps), 4),
             {-0.3883333333333, 0, 1.598851930335, 1.4826, -3, 1.004168255439, 223.0714235191,
              394.3256495965, 220.6421117944, 573.4212521226, 275.6510355488, kNan, 0.1076376091979,
              0.04537230266621, 0, 0});
  const auto thirds = [](double x, auto) { return std::floor(3 * (x + 0.5)); };
  expect_mixing(column(changed(base(), thirds), 4), 1.03207960246, 172.160942009);
}

TEST(Statistics, MatchPosteriorOnOneChain) {
  expect_mixing(column(uniform(40), 1), 1.03507578545, 34.9993808428);
}

TEST(Statistics, MatchPosteriorOnAStuckChain) {
  const auto stick = [](double x, std::size_t i) { return i < 120 ? x : 0.125; };
  const mw_draws draws = column(changed(base(), stick), 4);
  expect_mixing(draws, 1.54272202503, 128.638780541);
  EXPECT_EQ(mw_draws_warning_code(&draws, 0), MW_WARNING_STUCK);
  EXPECT_THAT(mw_draws_warning(&draws, 0), HasSubstr("chain 4"));
}

TEST(Statistics, CapTheEssOfAntitheticChains) {
  const auto alternate = [](double x, std::size_t i) { return x / 4 + (i % 2 == 0 ? -1 : 1); };
  expect_mixing(column(changed(base(), alternate), 4), 0.987525978163, 352.659197225);
}

TEST(Statistics, HoldAtAnyScaleAndOffset) {
  const mw_draws plain = column(base(), 4);
  for (const auto& change :
       {std::pair{1.0, 0.0}, {0x1p-600, 0}, {0x1p600, 0}, {0x1p1023, 0}, {1, 0x1p30}}) {
    const double scale = change.first;
    SCOPED_TRACE(scale);
    const mw_draws draws =
        column(changed(base(), [&](double x, auto) { return x * scale + change.second; }), 4);
    expect_mixing(draws, 1.01893806326, 199.096722042);
    EXPECT_THAT(statistic(draws, "ess_tail"), close_to(175.927063464));
    EXPECT_EQ(reason(draws), nullptr);
    for (const char* name : {"sd", "mad", "mcse_mean", "mcse_sd", "mcse_q5"}) {
      EXPECT_THAT(statistic(draws, name) / scale, close_to(statistic(plain, name))) << name;
    }
  }
}

TEST(Statistics, OfAConstantAreUndefinedWithTheReason) {
  const mw_draws draws = column(Values(160, 0.1), 4);
  expect_all(draws, {0.1, 0.1, 0, 0, 0.1, kNan, kNan, kNan, kNan, kNan, kNan, kNan, kNan, kNan,
                     kNan, kNan});
  EXPECT_THAT(reason(draws), HasSubstr("constant"));
}

TEST(Statistics, OfANanOrOfNoDrawsAreUndefinedWithTheReason) {
  Values values = base();
  values[77] = kNan;
  for (const auto& [input, cause] : {std::pair{values, "NaN"}, {{}, "fewer than 6"}}) {
    const mw_draws draws = column(input, 4);
    for (const char* name : kNames) EXPECT_THAT(statistic(draws, name), IsNan()) << name;
    EXPECT_THAT(reason(draws), HasSubstr(cause));
  }
}

TEST(Statistics, OfRanksSurviveAnInfinity) {
  Values values = base();
  values[4] = kInfinity;
  const mw_draws draws = column(values, 4);
  expect_mixing(draws, 1.008317493719, 212.6415991188);
  EXPECT_EQ(statistic(draws, "mean"), kInfinity);
  EXPECT_THAT(statistic(draws, "sd"), IsNan());
  EXPECT_THAT(reason(draws), HasSubstr("infinite"));
}

TEST(Statistics, NeedFourDrawsForRhatAndSixForEss) {
  for (std::size_t count = 1; count <= 8; ++count) {
    const mw_draws draws = column(uniform(4 * count), 4);
    EXPECT_EQ(std::isnan(statistic(draws, "rhat")), count < 4) << count;
    EXPECT_EQ(std::isnan(statistic(draws, "ess_bulk")), count < 6) << count;
  }
}

TEST(Statistics, SayWhenTiesLeaveThemUndefined) {
  const auto alternate = [](double, std::size_t i) { return static_cast<double>(i % 2); };
  EXPECT_THAT(reason(column(changed(base(), alternate), 4)), HasSubstr("equally far"));
  const auto indicate = [](double x, auto) { return x > 0.3 ? 1 : 0; };
  EXPECT_THAT(reason(column(changed(base(), indicate), 4)), HasSubstr("tied"));
  EXPECT_THAT(reason(column({0, 0, 0, 1, 0, 0, 0}, 1)), HasSubstr("middle"));
}

TEST(Summary, HasTheColumnFastest) {
  const mw_draws draws(table(1, {{"a", {1, 2, 6}}, {"b", {10, 20, 60}}}));
  const std::array names = {"mean", "median", "q100"};
  Values out(6);
  mw_draws_summary(&draws, names.data(), names.size(), out.data(), nullptr);
  EXPECT_THAT(out, ElementsAre(3, 30, 2, 20, 6, 60));
}

TEST(Autocorrelation, IsTheMeanOverChains) {
  const mw_draws draws = column(autoregressive(1503, 0.8), 3);
  const std::array at_1_2_and_300 = {0.7807676039459, 0.6008531218788, 0.02298755038805};
  Values out(301);
  mw_draws_autocorrelation(&draws, "x", out.data(), 3, nullptr);
  EXPECT_THAT(out[0], close_to(1));
  EXPECT_THAT(out[1], close_to(at_1_2_and_300[0]));
  mw_draws_autocorrelation(&draws, "x", out.data(), out.size(), nullptr);
  EXPECT_THAT(out[2], close_to(at_1_2_and_300[1]));
  EXPECT_THAT(out[300], close_to(at_1_2_and_300[2]));
}

TEST(Autocovariance, ByTransformEqualsTheDirectSum) {
  constexpr std::ptrdiff_t kLength = 9001;
  const Values values = autoregressive(2 * kLength, 0.99);
  Autocovariance covariance(values, kLength);
  for (const std::ptrdiff_t lag : {127, 128, 0, 4095, 4096, 9000}) {
    double sum = 0;
    for (const double* chain : {values.data(), values.data() + kLength}) {
      sum = std::inner_product(chain + lag, chain + kLength, chain, sum);
    }
    EXPECT_NEAR(covariance.at(lag), sum / (2 * kLength), 1e-12) << lag;
  }
}

TEST(Sort, OrdersAwkwardValues) {
  const std::array<double (*)(double, std::size_t), 6> shapes = {
      [](double x, std::size_t) { return 1 / (x + 1e-9); },
      [](double x, std::size_t) { return x * 0x1p-1065; },
      [](double x, std::size_t) { return x * 3 * 0x1p1023; },
      [](double x, std::size_t) { return std::abs(x) > 0.4 ? x * kInfinity : x; },
      [](double x, std::size_t i) { return i % 997 == 1 ? x : 0; },
      [](double x, std::size_t i) { return i % 997 == 1 ? x : kInfinity; }};
  for (const auto shape : shapes) {
    const Values values = changed(uniform(5000), shape);
    Values expected = values;
    std::ranges::sort(expected);
    Values by_position;
    for (const Ranked& item : sort_with_positions(values))
      by_position.push_back(values[item.position]);
    EXPECT_EQ(by_position, expected);
  }
}

TEST(ChainDiagnostics, ComeFromTheSamplersColumns) {
  const mw_draws draws(table(2, {{"accept_stat__", {0, 0, 0, 0}},
                                 {"accepted__", {1, 0, 1, 1}},
                                 {"divergent__", {1, 1, 0, 1}}}));
  EXPECT_EQ(mw_draws_diagnostic(&draws, 0, "acceptance_rate", nullptr), 0.5);
  EXPECT_EQ(mw_draws_diagnostic(&draws, MW_ALL_CHAINS, "acceptance_rate", nullptr), 0.75);
  EXPECT_EQ(mw_draws_diagnostic(&draws, 1, "divergences", nullptr), 1);
  EXPECT_EQ(mw_draws_diagnostic(&draws, MW_ALL_CHAINS, "divergences", nullptr), 3);
  EXPECT_THAT(mw_draws_diagnostic(&draws, MW_ALL_CHAINS, "ebfmi", nullptr), IsNan());
}

TEST(ChainDiagnostics, GiveTheLowestEbfmi) {
  const mw_draws draws(table(3, {{"energy__", autoregressive(1503, 0.8)}}));
  const std::array by_chain = {0.4486257287923, 0.4623468768964, 0.396285962475};
  EXPECT_THAT(mw_draws_diagnostic(&draws, 1, "ebfmi", nullptr), close_to(by_chain[1]));
  EXPECT_THAT(mw_draws_diagnostic(&draws, MW_ALL_CHAINS, "ebfmi", nullptr),
              close_to(std::ranges::min(by_chain)));
}

}  // namespace
}  // namespace mixwell::test
