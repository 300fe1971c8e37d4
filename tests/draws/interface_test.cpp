// The C functions' plumbing, names, and answers to bad arguments.
#include <array>

#include "draws/fixtures.h"

namespace mixwell::test {
namespace {

constexpr std::array kNames = {"sigma", "beta[1]", "beta[2]"};
constexpr std::array<double, 12> kValues = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};

Handle small() {
  return Handle(mw_draws_from_array(kValues.data(), 2, 2, kNames.data(), 3, nullptr));
}

void expect_says(const std::string& message, const char* part) {
  EXPECT_THAT(message, HasSubstr(part));
}

TEST(Interface, GivesBackAnArray) {
  const Handle draws = small();
  EXPECT_EQ(mw_draws_count(draws.get()), 2);
  EXPECT_EQ(mw_draws_chains(draws.get()), 2);
  EXPECT_EQ(mw_draws_columns(draws.get()), 3);
  EXPECT_EQ(mw_draws_stop_reason(draws.get()), MW_STOP_DONE);
  EXPECT_STREQ(mw_draws_name(draws.get(), 2), "beta[2]");
  EXPECT_EQ(mw_draws_name(draws.get(), 3), nullptr);
  EXPECT_EQ(mw_draws_values(draws.get(), "beta[1]", nullptr)[2], 7);
  EXPECT_EQ(mw_draws_values(draws.get(), nullptr, nullptr)[11], 12);
}

TEST(Interface, ChainsItsCalls) {
  mw_error* err = nullptr;
  const Handle draws = small();
  const std::size_t second = 1;
  const Handle chain(mw_draws_select_chains(draws.get(), &second, 1, &err));
  const Handle beta(mw_draws_select(chain.get(), "beta[2]", &err));
  const Handle last(mw_draws_slice(beta.get(), 1, 2, 1, &err));
  const Handle longer(mw_draws_join(std::array{beta.get(), last.get()}.data(), 2, &err));
  const Handle other(mw_draws_from_array(kValues.data(), 3, 1, &kNames[2], 1, &err));
  const Handle wider(mw_draws_join_chains(std::array{longer.get(), other.get()}.data(), 2, &err));
  mw_bytes* bytes = mw_draws_save(wider.get(), &err);
  const Handle loaded(mw_draws_load(mw_bytes_data(bytes), mw_bytes_size(bytes), &err));
  mw_bytes_free(bytes);
  ASSERT_STREQ(mw_error_message(err), nullptr);
  EXPECT_EQ(loaded->draws.values, (Values{11, 12, 12, 1, 2, 3}));
}

TEST(Interface, TakesChainsWithoutDraws) {
  const Handle empty(mw_draws_from_array(nullptr, 0, 4, kNames.data(), 3, nullptr));
  EXPECT_NE(mw_draws_values(empty.get(), "sigma", nullptr), nullptr);
  mw_error* err = nullptr;
  mw_draws_autocorrelation(empty.get(), "sigma", nullptr, 0, &err);
  mw_draws_summary(empty.get(), nullptr, 0, nullptr, &err);
  EXPECT_EQ(err, nullptr);
}

TEST(Interface, AnswersForANullHandle) {
  mw_draws_free(nullptr);
  EXPECT_EQ(mw_draws_count(nullptr) + mw_draws_chains(nullptr) + mw_draws_columns(nullptr), 0);
  EXPECT_EQ(mw_draws_warning_count(nullptr), 0);
  EXPECT_EQ(mw_draws_stop_reason(nullptr) + mw_draws_warning_code(nullptr, 0), 0);
  EXPECT_EQ(mw_draws_name(nullptr, 0), nullptr);
  EXPECT_EQ(mw_draws_warning(nullptr, 0), nullptr);
  EXPECT_EQ(mw_draws_warning_variable(small().get(), SIZE_MAX), nullptr);
  for (const std::string& message :
       {refusal(mw_draws_values, nullptr, "x"), refusal(mw_draws_warmup, nullptr, 0),
        refusal(mw_draws_slice, nullptr, 0, 0, 1), refusal(mw_draws_select, nullptr, "x"),
        refusal(mw_draws_select_chains, nullptr, nullptr, 0), refusal(mw_draws_save, nullptr),
        refusal(mw_draws_statistic, nullptr, "x", "mean"),
        refusal(mw_draws_summary, nullptr, nullptr, 0, nullptr),
        refusal(mw_draws_undefined_reason, nullptr, "x"),
        refusal(mw_draws_autocorrelation, nullptr, "x", nullptr, 0),
        refusal(mw_draws_diagnostic, nullptr, 0, "ebfmi")}) {
    expect_says(message, "\"draws\" is NULL");
  }
}

TEST(Interface, NamesANullArgument) {
  const Handle draws = small();
  const std::array<const char*, 2> holed = {"sd", nullptr};
  const std::array<const mw_draws*, 2> parts = {draws.get(), nullptr};
  expect_says(refusal(mw_draws_from_array, nullptr, 2, 2, kNames.data(), 3), "\"values\"");
  expect_says(refusal(mw_draws_from_array, kValues.data(), 2, 2, nullptr, 3), "\"names\"");
  expect_says(refusal(mw_draws_from_array, kValues.data(), 2, 2, holed.data(), 2), "\"names[1]\"");
  expect_says(refusal(mw_draws_join, parts.data(), 2), "\"parts[1]\"");
  expect_says(refusal(mw_draws_join_chains, nullptr, 2), "\"parts\"");
  expect_says(refusal(mw_draws_select, draws.get(), nullptr), "\"names\"");
  expect_says(refusal(mw_draws_select_chains, draws.get(), nullptr, 1), "\"chains\"");
  expect_says(refusal(mw_draws_load, nullptr, 10), "\"data\"");
  expect_says(refusal(mw_draws_statistic, draws.get(), nullptr, "sd"), "\"name\"");
  expect_says(refusal(mw_draws_statistic, draws.get(), "sigma", nullptr), "\"statistic\"");
  expect_says(refusal(mw_draws_summary, draws.get(), holed.data(), 1, nullptr), "\"out\"");
  expect_says(refusal(mw_draws_autocorrelation, draws.get(), "sigma", nullptr, 1), "\"out\"");
  expect_says(refusal(mw_draws_diagnostic, draws.get(), 0, nullptr), "\"diagnostic\"");
}

TEST(Interface, RefusesBadShapes) {
  const auto shape = [](std::size_t count, std::size_t chains, std::size_t columns) {
    return refusal(mw_draws_from_array, kValues.data(), count, chains, kNames.data(), columns);
  };
  constexpr std::size_t kRootOfOverflow = std::size_t{1} << 32;
  expect_says(shape(2, 0, 3), "at least one chain");
  expect_says(shape(2, 2, 0), "at least one column");
  expect_says(shape(kRootOfOverflow, kRootOfOverflow, 1), "too large");
  expect_says(shape(0, SIZE_MAX, 1), "too large");
  expect_says(shape(0, 1, SIZE_MAX), "too large");
  const std::array twins = {"a", "a"};
  expect_says(refusal(mw_draws_from_array, kValues.data(), 1, 1, twins.data(), 2), "named \"a\"");
}

TEST(Interface, RefusesBadSizesAndIndices) {
  const Handle handle = small();
  const mw_draws* draws = handle.get();
  const std::array<std::size_t, 3> chains = {1, 1, 2};
  double out = 0;
  expect_says(refusal(mw_draws_join, &draws, 0), "at least one part");
  expect_says(refusal(mw_draws_join, &draws, SIZE_MAX), "too large");
  expect_says(refusal(mw_draws_summary, draws, kNames.data(), SIZE_MAX, &out), "too large");
  expect_says(refusal(mw_draws_slice, draws, 0, 2, 0), "step");
  expect_says(refusal(mw_draws_slice, draws, 2, 1, 1), "first is 2");
  expect_says(refusal(mw_draws_slice, draws, 0, SIZE_MAX, 1), "end <= 2");
  expect_says(refusal(mw_draws_select, draws, " "), "empty");
  expect_says(refusal(mw_draws_select_chains, draws, chains.data(), 0), "from 1 to 2");
  expect_says(refusal(mw_draws_select_chains, draws, chains.data(), SIZE_MAX), "from 1 to 2");
  expect_says(refusal(mw_draws_select_chains, draws, chains.data(), 2), "twice");
  expect_says(refusal(mw_draws_select_chains, draws, &chains[2], 1), "index 2");
  expect_says(refusal(mw_draws_warmup, draws, 0), "\"keep_warmup\"");
  expect_says(refusal(mw_draws_warmup, draws, 2), "index 2");
  expect_says(refusal(mw_draws_diagnostic, draws, 2, "ebfmi"), "index 2");
  expect_says(refusal(mw_draws_autocorrelation, draws, "sigma", &out, SIZE_MAX), "only 2 lags");
}

TEST(Interface, SuggestsTheNearestName) {
  const Handle draws = small();
  const auto statistic = [&](const char* name, const char* which) {
    return refusal(mw_draws_statistic, draws.get(), name, which);
  };
  expect_says(statistic("sigam", "mean"), "Did you mean \"sigma\"?");
  expect_says(statistic("beta", "mean"), "such as \"beta[1]\"");
  expect_says(statistic("sigma", "r_hat"), "Did you mean \"rhat\"?");
  expect_says(statistic("sigma", "q5x"), "Did you mean \"q5\"?");
  expect_says(statistic("sigma", "q101"), "from 0 to 100");
  expect_says(statistic("sigma", "ess_qnan"), "from 0 to 100");
  expect_says(refusal(mw_draws_select, draws.get(), "sigma, bta"), "Did you mean \"beta\"?");
  expect_says(refusal(mw_draws_select, draws.get(), "beta[3]"), "Did you mean \"beta[1]\"?");
  expect_says(refusal(mw_draws_diagnostic, draws.get(), 0, "bfmi"), "Did you mean \"ebfmi\"?");
}

TEST(MatchNames, ReadsVariablesAndElementsInColumnOrder) {
  const std::vector<std::string> names = {"mu", "mu_raw", "b[1]", "b[2]", "L[1,1]", "L[2,1]"};
  const auto match = [&](const char* list) { return match_names(names, list, MW_ERROR_OPTION); };
  EXPECT_THAT(match("L[ 2, 1 ] b,mu , b[2]"), ElementsAre(0, 2, 3, 5));
  EXPECT_THAT(match(""), IsEmpty());
  const auto unknown = [&](mw_error** err) { api::guarded(err, [&] { match("L[2,"); }); };
  expect_says(error_of(unknown, MW_ERROR_OPTION), "\"L[2,\"");
}

}  // namespace
}  // namespace mixwell::test
