// Joining, slicing, selecting and saving.
#include <array>

#include "draws/fixtures.h"
#include "draws/join.h"
#include "draws/saved.h"
#include "draws/scarce_memory.h"
#include "draws/subset.h"
#include "support/archive.h"

namespace mixwell::test {
namespace {

// Two chains of three draws, with every field set.
Draws run() {
  Draws draws = table(2, {{"lp__", {1, 2, 3, 4, 5, 6}},
                          {"mu", {11, 12, 13, 14, 15, 16}},
                          {"L[1,1]", {21, 22, 23, 24, 25, 26}}});
  mark(draws, {0, 0, 1}, {0, 1, 1});
  draws.chain_numbers = {3, 7};
  draws.warmup = {{-1, -2, -3, -4, -5, -6}, {-7, -8, -9}};
  draws.notes = {{MW_WARNING_STOPPED, "", "Cancelled."}, {MW_WARNING_NAN, "mu", "Early."}};
  draws.stop_reason = MW_STOP_CANCELLED;
  draws.max_depth = 9;
  draws.expects_rejections = false;
  return draws;
}

Values column(const Draws& draws, const char* name) {
  const auto values = draws.column(draws.columns->index_of(name));
  return {values.begin(), values.end()};
}

std::vector<std::string> notes(const Draws& draws) {
  std::vector<std::string> messages;
  messages.reserve(draws.notes.size());
  for (const Warning& note : draws.notes) messages.push_back(note.message);
  return messages;
}

Draws portions(const Draws& a, const Draws& b) { return join_portions(std::array{&a, &b}); }
Draws side_by_side(const Draws& a, const Draws& b) { return join_chains(std::array{&a, &b}); }

std::string join_refusal(decltype(mw_draws_join)* join, const Draws& a, const Draws& b) {
  const mw_draws first(a);
  const mw_draws second(b);
  return refusal(join, std::array{&first, &second}.data(), 2);
}

std::string load_refusal(const Bytes& bytes) {
  const auto load = [&](mw_error** err) { mw_draws_load(bytes.data(), bytes.size(), err); };
  return error_of(load, MW_ERROR_BYTES);
}

TEST(Join, OfSlicesGivesBackTheWhole) {
  const Draws whole = run();
  const Draws joined = portions(slice(whole, 0, 1, 1), slice(whole, 1, 3, 1));
  EXPECT_EQ(joined.values, whole.values);
  EXPECT_EQ(joined.warmup, whole.warmup);
  EXPECT_EQ(joined.chain_numbers, whole.chain_numbers);
  EXPECT_EQ(joined.columns, whole.columns);
  EXPECT_EQ(joined.max_depth, 9);
  EXPECT_FALSE(joined.expects_rejections);
}

TEST(Join, KeepsTheLatestNotesAndOnlyTheLastStop) {
  Draws later = run();
  later.notes = {{MW_WARNING_NAN, "mu", "Late."}, {MW_WARNING_NAN, "L[1,1]", "Other."}};
  later.stop_reason = MW_STOP_DONE;
  const Draws finished = portions(run(), later);
  EXPECT_THAT(notes(finished), ElementsAre("Late.", "Other."));
  EXPECT_EQ(finished.stop_reason, MW_STOP_DONE);
  const Draws stopped = portions(later, run());
  EXPECT_THAT(notes(stopped), ElementsAre("Early.", "Other.", "Cancelled."));
  EXPECT_EQ(stopped.stop_reason, MW_STOP_CANCELLED);
}

TEST(Join, OfAWarmUpReportAndDrawsIsChecked) {
  Draws report = slice(run(), 0, 0, 1);
  report.warmup_report = true;
  EXPECT_FALSE(portions(report, run()).warmup_report);
  EXPECT_TRUE(portions(report, report).warmup_report);
}

TEST(Join, OfChainsRenumbersOnlyClashes) {
  Draws other = run();
  other.chain_numbers = {7, 1};
  other.warmup.clear();
  other.stop_reason = MW_STOP_DONE;
  const Draws joined = side_by_side(other, run());
  EXPECT_THAT(joined.chain_numbers, ElementsAre(7, 1, 3, 2));
  EXPECT_EQ(column(joined, "lp__"), (Values{1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(joined.warmup, (std::vector<Values>{{}, {}, run().warmup[0], run().warmup[1]}));
  EXPECT_EQ(joined.stop_reason, MW_STOP_CANCELLED);
}

TEST(Join, RefusesMismatchesByName) {
  const auto chains = [](const std::vector<std::size_t>& which) {
    return select_chains(run(), which);
  };
  EXPECT_THAT(join_refusal(mw_draws_join, run(), select_columns(run(), "L")),
              HasSubstr("is \"mu\" in parts[0] but \"L[1,1]\" in parts[1]"));
  EXPECT_THAT(join_refusal(mw_draws_join_chains, run(), select_columns(run(), "mu")),
              HasSubstr("\"L[1,1]\" in parts[0] but missing"));
  EXPECT_THAT(join_refusal(mw_draws_join, run(), chains({0})), HasSubstr("number of chains is 2"));
  EXPECT_THAT(join_refusal(mw_draws_join, run(), chains({1, 0})),
              HasSubstr("chain 3 in parts[0] but chain 7"));
  EXPECT_THAT(join_refusal(mw_draws_join_chains, run(), slice(run(), 0, 2, 1)),
              HasSubstr("length of the chains is 3"));
}

TEST(Slice, ThinsAndKeepsNotes) {
  const Draws thinned = slice(run(), 0, 3, 2);
  EXPECT_EQ(column(thinned, "mu"), (Values{11, 13, 14, 16}));
  EXPECT_EQ(notes(thinned), notes(run()));
  EXPECT_EQ(column(slice(run(), 1, 3, SIZE_MAX), "mu"), (Values{12, 15}));
  EXPECT_EQ(slice(run(), 3, 3, 1).count, 0);
}

TEST(Slice, KeepsTheDivergencesOfSkippedDraws) {
  const Draws draws =
      table(3, {{"divergent__", {1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1}}});
  EXPECT_EQ(slice(draws, 1, 6, 3).values, (Values{0, 0, 0, 1, 0, 1}));
  EXPECT_EQ(slice(draws, 0, 6, 1).values, draws.values);
}

TEST(Select, ChainsKeepsTheirNumbersAndWarmUp) {
  const Draws second = select_chains(run(), std::array<std::size_t, 1>{1});
  EXPECT_EQ(column(second, "mu"), (Values{14, 15, 16}));
  EXPECT_THAT(second.chain_numbers, ElementsAre(7));
  EXPECT_THAT(second.warmup, ElementsAre(Values{-7, -8, -9}));
  EXPECT_EQ(notes(second), notes(run()));
}

TEST(Select, ColumnsKeepsTheSamplersOwnAndTheMarks) {
  const Draws selected = select_columns(run(), "L");
  EXPECT_THAT(selected.columns->names(), ElementsAre("lp__", "L[1,1]"));
  EXPECT_TRUE(selected.columns->is_constant(1));
  EXPECT_EQ(column(selected, "L[1,1]"), column(run(), "L[1,1]"));
  EXPECT_EQ(selected.warmup, (std::vector<Values>{{-1, -3, -4, -6}, {-7, -9}}));
}

TEST(WarmUp, BecomesDrawsThatWarn) {
  const mw_draws draws(run());
  const Handle warmup(mw_draws_warmup(&draws, 0, nullptr));
  EXPECT_EQ(warmup->draws.values, (Values{-1, -4, -2, -5, -3, -6}));
  EXPECT_THAT(warning_codes(*warmup),
              ElementsAre(MW_WARNING_STOPPED, MW_WARNING_NAN, MW_WARNING_WARMUP_DRAWS));
}

TEST(Saved, DrawsComeBackExactly) {
  Draws draws = run();
  draws.values[0] = 0x1p-1074;
  draws.values[1] = -kInfinity;
  draws.warmup_report = true;
  const Draws loaded = load_draws(save_draws(draws));
  EXPECT_EQ(loaded.values, draws.values);
  EXPECT_EQ(loaded.warmup, draws.warmup);
  EXPECT_EQ(loaded.chain_numbers, draws.chain_numbers);
  EXPECT_EQ(notes(loaded), notes(draws));
  EXPECT_TRUE(loaded.columns->is_constant(2) && loaded.columns->is_parameter(1));
  EXPECT_TRUE(loaded.warmup_report && !loaded.expects_rejections);
  EXPECT_EQ(loaded.max_depth, 9);
  EXPECT_EQ(loaded.stop_reason, MW_STOP_CANCELLED);
  EXPECT_EQ(save_draws(loaded), save_draws(draws));
}

TEST(Saved, DamageIsRefused) {
  Bytes bytes = save_draws(run());
  bytes[40] ^= 1;
  EXPECT_THAT(load_refusal(bytes), HasSubstr("altered"));
  bytes.pop_back();
  EXPECT_THAT(load_refusal(bytes), HasSubstr("truncated"));
}

TEST(Saved, PartsThatDoNotFitAreRefused) {
  const std::array<void (*)(Draws&), 7> faults = {
      [](Draws& draws) { draws.count += std::size_t{1} << 63; },
      [](Draws& draws) { draws.chains = 0; },
      [](Draws& draws) { draws.values.pop_back(); },
      [](Draws& draws) { draws.chain_numbers[0] = 7; },
      [](Draws& draws) { draws.warmup.pop_back(); },
      [](Draws& draws) { draws.warmup[0].pop_back(); },
      [](Draws& draws) { draws.stop_reason = -1; }};
  for (const auto fault : faults) {
    Draws draws = run();
    fault(draws);
    EXPECT_THAT(load_refusal(save_draws(draws)), HasSubstr("do not fit"));
  }
}

TEST(Saved, AFalseLengthIsRefusedBeforeAllocating) {
  const Bytes bytes = seal(Saved::kDraws, [](Writer& writer) { writer(std::uint64_t{1} << 30); });
  const ScarceMemory scarce(10000);
  EXPECT_THAT(load_refusal(bytes), HasSubstr("do not fit"));
}

}  // namespace
}  // namespace mixwell::test
