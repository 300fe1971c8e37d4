#include <thread>

#include "draws/fixtures.h"
#include "draws/scarce_memory.h"

namespace mixwell::test {
namespace {

constexpr std::size_t kCount = 1000;
constexpr std::size_t kTotal = 4 * kCount;

Values healthy(std::uint32_t seed = 1) { return uniform(kTotal, seed); }

Values with_chain_at(Values values, std::size_t chain, double value) {
  std::fill_n(&values[chain * kCount], kCount, value);
  return values;
}

Draws beside_healthy(const std::string& name, const Values& values) {
  return table(4, {{"mu", healthy()}, {name, values}});
}

std::vector<std::int32_t> codes(const Draws& draws) { return warning_codes(mw_draws(draws)); }

// As "variable: message", or "" if there is no such warning.
std::string warning(const Draws& contents, std::int32_t code) {
  const mw_draws draws(contents);
  for (std::size_t i = 0; i < mw_draws_warning_count(&draws); ++i) {
    if (mw_draws_warning_code(&draws, i) != code) continue;
    return concat(mw_draws_warning_variable(&draws, i), ": ", mw_draws_warning(&draws, i));
  }
  return "";
}

void expect_warning(const Draws& draws, std::int32_t code, const std::vector<std::string>& parts) {
  const std::string text = warning(draws, code);
  for (const std::string& part : parts) EXPECT_THAT(text, HasSubstr(part));
}

TEST(Warnings, AreAbsentFromAHealthyRun) {
  const auto coin = [](double x, auto) { return x > 0 ? 1 : 0; };
  Draws draws = table(4, {{"lp__", healthy(2)},
                          {"stepsize__", with_chain_at(Values(kTotal, 1), 2, 0.5)},
                          {"treedepth__", Values(kTotal, 9)},
                          {"divergent__", Values(kTotal, 0)},
                          {"energy__", healthy(3)},
                          {"accepted__", changed(healthy(4), coin)},
                          {"mu", healthy()}});
  draws.max_depth = 10;
  EXPECT_THAT(codes(draws), IsEmpty());
}

TEST(Warnings, NameTheWorstRhatAndCountTheOthers) {
  const auto shifted = [](double by) {
    return changed(healthy(), [by](double x, std::size_t i) { return i < kCount ? x + by : x; });
  };
  const Draws draws =
      table(4, {{"a", shifted(0.2)}, {"b", shifted(2)}, {"c", shifted(0)}, {"d", shifted(0.3)}});
  EXPECT_THAT(codes(draws), ElementsAre(MW_WARNING_RHAT, MW_WARNING_ESS));
  expect_warning(draws, MW_WARNING_RHAT,
                 {"b: ", "b (and 2 other variables)", "too short", "several modes", "improper"});
  expect_warning(beside_healthy("lp__", shifted(1)), MW_WARNING_RHAT, {"lp__: "});
  EXPECT_THAT(codes(beside_healthy("mu.proposal__", shifted(1))), IsEmpty());
}

TEST(Warnings, SeeChainsThatDifferOnlyInSpread) {
  const auto narrow = [](double x, std::size_t i) { return i < kCount ? x / 3 : x; };
  expect_warning(beside_healthy("x", changed(healthy(), narrow)), MW_WARNING_RHAT, {"x: "});
}

TEST(Warnings, AskFor100EffectiveDrawsAChainAnd400InAll) {
  expect_warning(table(1, {{"x", uniform(250)}}), MW_WARNING_ESS, {"x: ", "below 400"});
  expect_warning(table(20, {{"x", uniform(1000)}}), MW_WARNING_ESS, {"below 2000", "more draws"});
  EXPECT_THAT(codes(table(1, {{"x", uniform(1000)}})), IsEmpty());
}

TEST(Warnings, SeeATailThatMixesSlowly) {
  const auto linger = [](double x, std::size_t i) { return i % 500 < 25 ? x - 2 : x; };
  expect_warning(beside_healthy("x", changed(healthy(), linger)), MW_WARNING_ESS, {"tail ESS"});
}

TEST(Warnings, SayWhenThereAreTooFewDrawsToTell) {
  for (std::size_t count = 0; count < 6; ++count) {
    expect_warning(table(4, {{"x", uniform(4 * count)}}), MW_WARNING_ESS, {"too few to tell"});
  }
}

TEST(Warnings, NameAStuckChainByItsNumber) {
  Draws draws = table(4, {{"lp__", with_chain_at(healthy(2), 1, -3)},
                          {"x", with_chain_at(healthy(), 1, 0.25)},
                          {"predicted", healthy(3)}});
  draws.chain_numbers = {11, 12, 13, 14};
  expect_warning(draws, MW_WARNING_STUCK, {"x: ", "chain 12:", "0.25", "\"init\""});
}

TEST(Warnings, SeeChainsFrozenAtOnePoint) {
  const Draws draws = table(4, {{"lp__", Values(kTotal, -1)}, {"x", Values(kTotal, 2)}});
  expect_warning(draws, MW_WARNING_STUCK, {"x: ", "chain 1 (and 3 other chains)"});
}

TEST(Warnings, TellAStillParameterFromAStillDerivedValue) {
  Draws draws = beside_healthy("x", Values(kTotal, 2));
  EXPECT_THAT(codes(draws), IsEmpty());
  mark(draws, {}, {1, 1});
  expect_warning(draws, MW_WARNING_STUCK, {"x: "});
}

TEST(Warnings, SpareStructuralConstants) {
  Draws draws = table(4, {{"lp__", Values(kTotal, 0)}, {"L[1,1]", Values(kTotal, 1)}});
  mark(draws, {0, 1}, {0, 1});
  EXPECT_THAT(codes(draws), IsEmpty());
}

TEST(Warnings, SpareDiscreteColumns) {
  for (const double threshold : {0.498, 0.3, 0.0, -0.498}) {
    const auto indicate = [=](double x, auto) { return x > threshold ? 2.5 : 0; };
    Values values = changed(healthy(5), indicate);
    if (std::abs(threshold) > 0.4) values = with_chain_at(values, 2, indicate(0, 0));
    EXPECT_THAT(codes(table(4, {{"event", values}})), IsEmpty()) << threshold;
  }
}

TEST(Warnings, SeeAnIndicatorThatTellsTheChainsApart) {
  const Draws draws = beside_healthy("mode", with_chain_at(Values(kTotal, 0), 3, 1));
  expect_warning(draws, MW_WARNING_RHAT, {"mode: "});
}

TEST(Warnings, CountDrawsThatAreNotFinite) {
  Values values = healthy();
  values[7] = kNan;
  values[2000] = -kInfinity;
  const Draws draws = beside_healthy("y", values);
  EXPECT_THAT(codes(draws), ElementsAre(MW_WARNING_NOT_FINITE));
  expect_warning(draws, MW_WARNING_NOT_FINITE, {"y: ", "2 of 4000 draws"});
}

TEST(Warnings, CountDivergences) {
  Values flags(kTotal, 0);
  flags[5] = flags[2100] = flags[2200] = 1;
  expect_warning(beside_healthy("divergent__", flags), MW_WARNING_DIVERGENCES,
                 {"3 of 4000", "chain 3 (and 1 other chain)", "\"target_accept\"", "rejected"});
}

TEST(Warnings, CountTrajectoriesAtTheDepthLimit) {
  Draws draws = beside_healthy("treedepth__", with_chain_at(Values(kTotal, 3), 0, 8));
  EXPECT_THAT(codes(draws), IsEmpty());
  draws.max_depth = 8;
  expect_warning(draws, MW_WARNING_TREE_DEPTH, {"limit of 8", "(25%)", "\"max_depth\""});
}

TEST(Warnings, ReportALowEbfmi) {
  EXPECT_THAT(codes(beside_healthy("energy__", autoregressive(kTotal, 0.75))), IsEmpty());
  expect_warning(beside_healthy("energy__", autoregressive(kTotal, 0.95)), MW_WARNING_EBFMI,
                 {"below 0.3", "3 other chains"});
}

TEST(Warnings, ReportAcceptanceNearZeroOrOne) {
  Draws draws = beside_healthy("accepted__", Values(kTotal, 1));
  expect_warning(draws, MW_WARNING_ACCEPTANCE, {"100%", "too small", "improper"});
  draws.expects_rejections = false;
  EXPECT_THAT(codes(draws), IsEmpty());
  expect_warning(beside_healthy("accepted__", with_chain_at(Values(kTotal, 1), 1, 0)),
                 MW_WARNING_ACCEPTANCE, {" 0%", "chain 2", "too large"});
}

TEST(Warnings, OfAWarmUpReportAreOnlyItsNotes) {
  Draws draws = table(4, {{"x", {}}});
  draws.notes = {{MW_WARNING_NAN, "", "NaN."}, {MW_WARNING_GRADIENT, "x", "Wrong."}};
  EXPECT_THAT(codes(draws), ElementsAre(MW_WARNING_GRADIENT, MW_WARNING_NAN, MW_WARNING_ESS));
  draws.warmup_report = true;
  EXPECT_THAT(codes(draws), ElementsAre(MW_WARNING_GRADIENT, MW_WARNING_NAN));
  EXPECT_EQ(warning(draws, MW_WARNING_GRADIENT), "x: Wrong.");
}

TEST(Warnings, SayUncheckedWhenMemoryRunsOut) {
  const mw_draws draws(table(4, {{"x", healthy()}}));
  const char* message = nullptr;
  {
    const ScarceMemory scarce(1000);
    message = mw_draws_warning(&draws, 0);
  }
  EXPECT_THAT(message, HasSubstr("Memory ran out"));
  EXPECT_THAT(warning_codes(draws), ElementsAre(MW_WARNING_UNCHECKED));
}

TEST(Warnings, AreWorkedOutOnceForAllThreads) {
  const mw_draws draws(table(4, {{"x", autoregressive(kTotal, 1)}}));
  std::vector<const char*> seen(4);
  std::vector<std::thread> threads;
  threads.reserve(seen.size());
  for (const char*& slot : seen)
    threads.emplace_back([&draws, out = &slot] { *out = mw_draws_warning(&draws, 0); });
  for (std::thread& thread : threads) thread.join();
  ASSERT_NE(seen[0], nullptr);
  EXPECT_EQ(seen, std::vector(4, mw_draws_warning(&draws, 0)));
}

}  // namespace
}  // namespace mixwell::test
