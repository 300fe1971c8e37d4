// What a model made inside the library has that a user's does not.
#include <gmock/gmock.h>

#include <set>
#include <utility>

#include "api/draws.h"
#include "api/model.h"
#include "model/spaces.h"

namespace mixwell::spaces {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Each callback counts its calls in its workspace.
double count_call(mw_call* call) {
  call->workspace().resize(1);
  return ++call->workspace()[0];
}

mw_status counting(void*, const double*, std::size_t, double* lp, double*, mw_call* call) {
  *lp = count_call(call);
  return MW_OK;
}

mw_status count_derived(void*, const double*, std::size_t, double* out, std::size_t m,
                        mw_call* call) {
  std::fill_n(out, m, count_call(call));
  return MW_OK;
}

mw_status draw_uniform(void*, const double*, std::size_t, double* out, std::size_t, mw_call* call) {
  *out = call->random.uniform();
  return MW_OK;
}

mw_status rejecting(void*, const double*, std::size_t, double*, double*, mw_call* call) {
  mw_call_set_message(call, "the call's message");
  return MW_REJECT;
}

class Hooks : public testing::Test {
 protected:
  using Sampler = std::unique_ptr<mw_sampler, decltype(&mw_sampler_free)>;
  using Pulled = std::unique_ptr<mw_draws>;

  Hooks() { model_.space = std::make_shared<const ParameterSpace>(space_of("")); }
  ~Hooks() override { mw_error_free(error_); }

  Sampler sampler() { return {mw_sampler_new(&model_, nullptr, &error_), mw_sampler_free}; }
  std::string take_error() {
    std::string message = error_ ? mw_error_message(error_) : "no error";
    mw_error_free(std::exchange(error_, nullptr));
    return message;
  }

  mw_model model_;
  mw_error* error_ = nullptr;
};

TEST_F(Hooks, EachCallbackKeepsItsOwnWorkspace) {
  model_.log_density = {counting};
  model_.set_derived("real n", {count_derived});
  Invoker invoker(0);
  Values derived(1);
  EXPECT_EQ(invoker.log_density(model_, Caller::kLogDensity, {}, nullptr), 1);
  invoker.derive(model_, {}, derived);
  EXPECT_EQ(derived[0], 1);
  EXPECT_EQ(invoker.log_density(model_, Caller::kLogDensity, {}, nullptr), 2);
}

TEST_F(Hooks, EvaluationKeepsTheWorkspaceBetweenCalls) {
  model_.log_density = {counting};
  Values lps(3);
  mw_model_log_density(&model_, nullptr, 2, 0, lps.data(), nullptr, &error_);
  mw_model_log_density(&model_, nullptr, 1, 0, &lps[2], nullptr, &error_);
  EXPECT_THAT(lps, ElementsAre(1, 2, 3));
}

TEST_F(Hooks, DerivedNumbersDependOnTheSeedTheChainsNumberAndTheDraw) {
  model_.set_derived("real u", {draw_uniform});
  const auto numbers = [&](std::vector<std::uint64_t> chains, std::size_t count, int seed) {
    Draws draws = draws_from_array(Values(count * chains.size()), count, chains.size(), {"other"});
    draws.chain_numbers = std::move(chains);
    const mw_draws given(std::move(draws));
    return Pulled(mw_model_derive(&model_, &given, seed, &error_))->draws.values;
  };
  const Values all = numbers({1, 2}, 3, 7);
  EXPECT_EQ(std::set(all.begin(), all.end()).size(), 6);
  EXPECT_THAT(numbers({2}, 2, 7), ElementsAre(all[3], all[4]));
  EXPECT_NE(numbers({1}, 1, 8)[0], all[0]);
}

TEST_F(Hooks, OnlyTheReportedPointIsExplained) {
  model_.space = std::make_shared<const ParameterSpace>(space_of("real a"));
  model_.log_density = {rejecting};
  Values explained;
  model_.explain = [&](std::span<const double> x) {
    explained.push_back(x[0]);
    return "line 3 rejects";
  };
  EXPECT_FALSE(Pulled(mw_sampler_pull(sampler().get(), 1, &error_)));
  ASSERT_EQ(explained.size(), 1);
  EXPECT_THAT(take_error(), HasSubstr(concat("at a = ", explained[0], " (line 3 rejects)")));

  model_.explain = [](std::span<const double>) { return ""; };
  EXPECT_FALSE(Pulled(mw_sampler_pull(sampler().get(), 1, &error_)));
  EXPECT_THAT(take_error(), HasSubstr("(the call's message)"));
}

TEST_F(Hooks, ACheckpointNeedsTheSameIdentity) {
  model_.log_density = {counting};
  model_.identity = "one";
  const std::unique_ptr<mw_bytes> saved(mw_sampler_save(sampler().get(), &error_));
  const auto load = [&] {
    mw_sampler_free(mw_sampler_load(&model_, nullptr, mw_bytes_data(saved.get()),
                                    mw_bytes_size(saved.get()), &error_));
    return take_error();
  };
  EXPECT_EQ(load(), "no error");
  model_.identity = "two";
  EXPECT_THAT(load(), HasSubstr("its text or data differ"));
}

TEST_F(Hooks, AModelWithAnIdentityKeepsItsDerivedQuantities) {
  model_.log_density = {counting};
  model_.identity = "text";
  model_.set_derived(parse_declarations("array[2] cholesky_factor_corr[2] L", Declares::kDerived),
                     {count_derived});
  mw_model_set_derived(&model_, "real other", count_derived, nullptr, 0, &error_);
  EXPECT_THAT(take_error(), HasSubstr("generated quantities"));

  const Pulled pulled(mw_sampler_pull(sampler().get(), 1, &error_));
  ASSERT_TRUE(pulled) << take_error();
  const Pulled derived(mw_model_derive(&model_, pulled.get(), 1, &error_));
  ASSERT_TRUE(derived) << take_error();
  for (const mw_draws* draws : {pulled.get(), derived.get()}) {
    std::vector<int> constant;
    for (const ColumnTraits& traits : draws->draws.columns->traits())
      constant.push_back(traits.constant);
    EXPECT_THAT(constant, ElementsAre(1, 1, 1, 0, 0, 1, 1, 0, 0));
  }
}

}  // namespace
}  // namespace mixwell::spaces
