#include <algorithm>
#include <array>
#include <bit>
#include <clocale>

#include "io/given.h"
#include "io/stan_csv_format.h"
#include "support/random.h"

namespace mixwell::test {
namespace {

using testing::EndsWith;

std::string text_of(const mw_draws& draws, std::size_t chain, std::uint32_t parts,
                    std::size_t total, const char* model = nullptr) {
  std::unique_ptr<mw_bytes> bytes;
  checked([&](mw_error** err) {
    bytes.reset(mw_draws_to_csv(&draws, chain, parts, total, nullptr, model, err));
  });
  return {bytes->bytes.begin(), bytes->bytes.end()};
}

std::string file_of(const Draws& draws, std::size_t chain = 0, const char* model = nullptr) {
  return text_of(mw_draws(draws), chain, MW_CSV_ALL, draws.count, model);
}

Draws read(std::string_view text) {
  Handle draws;
  checked([&](mw_error** err) { draws.reset(mw_draws_from_csv(text.data(), text.size(), err)); });
  return draws->draws;
}

Draws read_files(std::string_view first, std::string_view second) {
  const ScratchFile a("a.csv", first);
  const ScratchFile b("b.csv", second);
  const std::array paths = {a.path.c_str(), b.path.c_str()};
  Handle draws;
  checked([&](mw_error** err) { draws.reset(mw_draws_from_csv_files(paths.data(), 2, err)); });
  return draws->draws;
}

TEST(StanCsv, ReadsBackEveryBit) {
  Values values = {kNan, kInfinity, -kInfinity, -0.0, 0.0, 5e-324, 1e5, 1e22, -0x1p31};
  for (Random random; values.size() < 2000;) {
    if (const auto value = std::bit_cast<double>(random()); !std::isnan(value))
      values.push_back(value);
  }
  const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };
  EXPECT_TRUE(
      std::ranges::equal(read(file_of(table(1, {{"x", values}}))).values, values, {}, bits, bits));
}

TEST(StanCsv, IgnoresTheLocale) {
  if (std::setlocale(LC_NUMERIC, "de_DE.UTF-8") == nullptr) GTEST_SKIP() << "no German locale";
  const std::string text = file_of(table(1, {{"x", {1234.5}}}));
  EXPECT_THAT(text, HasSubstr("\n1234.5\n"));
  EXPECT_THAT(read(text).values, ElementsAre(1234.5));
  EXPECT_THAT(reals(json(R"({"y": 0.5})"), "y", {}), ElementsAre(0.5));
  std::setlocale(LC_NUMERIC, "C");
}

TEST(StanCsv, UsesCmdStansNames) {
  for (const auto& [element, name] :
       std::initializer_list<std::array<const char*, 2>>{{"x1", "x1"},
                                                         {"beta[1]", "beta.1"},
                                                         {"L[2,10]", "L.2.10"},
                                                         {"z.real", "z.real"},
                                                         {"mu.proposal__", "mu_proposal__"},
                                                         {"b[3].proposal__", "b_proposal__.3"}}) {
    EXPECT_EQ(io::csv_name(element), name);
    EXPECT_EQ(io::element_from_csv(name), element);
  }
  EXPECT_THAT(failure_of([] { io::csv_name("a,b"); }, MW_ERROR_ARGUMENT), HasSubstr("Rename"));
}

TEST(StanCsv, StreamsToTheSameText) {
  const mw_draws first(table(1, {{"x", {1, 2}}, {"y", {5, 6}}}));
  const mw_draws last(table(1, {{"x", {3}}, {"y", {7}}}));
  EXPECT_EQ(text_of(first, 0, MW_CSV_HEAD | MW_CSV_ROWS, 3) +
                text_of(last, 0, MW_CSV_ROWS | MW_CSV_END, 3),
            file_of(table(1, {{"x", {1, 2, 3}}, {"y", {5, 6, 7}}})));
  EXPECT_THAT(refusal(mw_draws_to_csv, &first, 0, MW_CSV_ALL, 3, nullptr, nullptr),
              HasSubstr("total"));
  EXPECT_THAT(refusal(mw_draws_to_csv, &first, 1, MW_CSV_ALL, 2, nullptr, nullptr),
              HasSubstr("no chain"));
}

TEST(StanCsv, KeepsWhatTheChecksNeed) {
  Draws draws = table(2, {{"a", {1, 2, 3, 4}}, {"L[1,1]", {1, 1, 1, 1}}});
  mark(draws, {0, 1}, {1, 0});
  draws.chain_numbers = {5, 6};
  draws.max_depth = 7;
  draws.expects_rejections = false;
  draws.stop_reason = MW_STOP_CANCELLED;
  draws.notes = {{MW_WARNING_NAN, "L[1,1]", "At a = 1 (once): two\nlines."}};
  const Draws back = read_files(file_of(draws, 0), file_of(draws, 1));
  EXPECT_EQ(back.values, draws.values);
  EXPECT_EQ(back.chain_numbers, draws.chain_numbers);
  EXPECT_EQ(back.columns->traits(), draws.columns->traits());
  EXPECT_EQ(back.max_depth, 7);
  EXPECT_FALSE(back.expects_rejections);
  ASSERT_EQ(back.notes.size(), 2);
  EXPECT_EQ(back.notes[0].code, MW_WARNING_NAN);
  EXPECT_EQ(back.notes[0].variable, "L[1,1]");
  EXPECT_EQ(back.notes[0].message, "At a = 1 (once): two lines.");
  EXPECT_EQ(back.notes[1].code, MW_WARNING_STOPPED);
}

TEST(StanCsv, EvensOutWarmUpAndReadsPastIt) {
  Draws draws = table(2, {{"lp__", {-1, -2}}, {"x", {1, 2}}});
  draws.warmup = {{-7, 7}, {-8, 8, -9, 9}};
  EXPECT_THAT(file_of(draws),
              AllOf(HasSubstr("# num_warmup = 2\n# save_warmup = 1\n"),
                    HasSubstr("lp__,x\n0,7\n-7,7\n# Adaptation terminated\n-1,1\n")));
  EXPECT_THAT(read(file_of(draws)).values, ElementsAre(-1, 1));
}

TEST(StanCsv, ReadsCmdStansFiles) {
  const std::string head =
      "# method = sample (Default)\n#     num_samples = 3\n#     num_warmup = 3\n"
      "#     save_warmup = true\n#     thin = 2\n#   max_depth = 10 (Default)\n# id = 3\n"
      "lp__,b.1\n-9,9\n-8,8\n";
  for (const char* tuning : {"", "# Adaptation terminated\n# Step size = 0.4\n"}) {
    const Draws draws = read(head + tuning + "-1,nan\r\n-2,+inf\n# \n");
    EXPECT_THAT(draws.values, ElementsAre(-1, -2, IsNan(), kInfinity));
    EXPECT_THAT(draws.columns->names(), ElementsAre("lp__", "b[1]"));
    EXPECT_THAT(draws.chain_numbers, ElementsAre(3));
    EXPECT_EQ(draws.max_depth, 10);
    EXPECT_THAT(failure_of([&] { read(head + tuning + "-1,1\n"); }),
                HasSubstr("1 draw where it announces 2"));
  }
}

TEST(StanCsv, RefusesAFileCutAnywhere) {
  const std::string text = file_of(table(1, {{"x", {1.25, 2.5}}, {"y", {3, 4}}}));
  for (std::size_t size = 0; size < text.size(); ++size) {
    EXPECT_THAT(failure_of([&] { read(text.substr(0, size)); }), HasSubstr("Cannot read the text"))
        << size;
  }
}

TEST(StanCsv, RefusesOtherTables) {
  EXPECT_THAT(failure_of([] { read("x,y\n1,2\n3\n"); }), HasSubstr("line 3 has 1 value"));
  EXPECT_THAT(failure_of([] { read("x\nten\n"); }), HasSubstr("line 2 has \"ten\""));
  EXPECT_THAT(failure_of([] { read("1,2\n3,4\n"); }), HasSubstr("no line of column names"));
  EXPECT_THAT(failure_of([] { read("x,x\n1,2\n"); }), HasSubstr("two columns"));
  EXPECT_THAT(failure_of([] { read("# method = optimize\nx\n1\n"); }), HasSubstr("optimize"));
}

TEST(StanCsv, RefusesFilesThatDoNotBelongTogether) {
  const Draws draws = table(1, {{"x", {1, 2}}});
  const auto with = [&](const std::string& other) {
    return failure_of([&] { read_files(file_of(draws), other); });
  };
  EXPECT_THAT(with(file_of(table(1, {{"x", {1}}}))),
              AllOf(HasSubstr("a.csv and "), EndsWith("2 and 1 draws.")));
  EXPECT_THAT(with(file_of(table(1, {{"y", {1, 2}}}))), HasSubstr("column 1 is x in one and y"));
  EXPECT_THAT(with(file_of(draws, 0, "other")), HasSubstr("their models"));
  EXPECT_THAT(with(file_of(draws)), HasSubstr("the same chain"));
}

}  // namespace
}  // namespace mixwell::test
