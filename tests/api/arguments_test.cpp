// Options, models and the error convention.
#include <cfenv>

#include "api/harness.h"

namespace harness {
namespace {

std::string refusal(const Settings& settings, uint32_t flags = MW_HAS_GRADIENT) {
  return failure(MW_ERROR_OPTION, [&] {
    sampler(Model("vector[2] x;", normals({1, 1}), flags), settings);
  });
}

TEST(Options, BadValuesAreNamed) {
  EXPECT_THAT(refusal({{"chians", 2}}), HasSubstr("Did you mean \"chains\"?"));
  EXPECT_THAT(refusal({{"chains", 0}}), HasSubstr("\"chains\" takes int (1 to 100000), not 0"));
  EXPECT_THAT(refusal({{"chains", 2.5}}), HasSubstr("not 2.5"));
  EXPECT_THAT(refusal({{"chains", "four"}}), HasSubstr("not \"four\""));
  EXPECT_THAT(refusal({{"seed", -1}}), HasSubstr("0 or more"));
  EXPECT_THAT(refusal({{"target_accept", 1}}), HasSubstr("above 0 and below 1"));
  EXPECT_THAT(refusal({{"step_size", static_cast<double>(NAN)}}), HasSubstr("not nan"));
  EXPECT_THAT(refusal({{"sampler", "gibbs"}}), HasSubstr("nuts, hmc, metropolis"));
  EXPECT_THAT(refusal({{"sampler", "nuts, hmc"}}), HasSubstr("not \"nuts, hmc\""));
  EXPECT_THAT(refusal({{"proposal_scales", Reals{1, -2}}}), HasSubstr("not -2"));
}

TEST(Options, ConflictsAreNamed) {
  EXPECT_THAT(refusal({{"sampler", "nuts"}}, 0), HasSubstr("needs a gradient"));
  EXPECT_THAT(refusal({{"sampler", "nuts"}, {"leapfrog_steps", 3}}),
              HasSubstr("\"leapfrog_steps\" is for hmc"));
  EXPECT_THAT(refusal({{"target_accept", 0.9}}, 0), HasSubstr("the sampler is metropolis"));
  EXPECT_THAT(refusal({{"prior_only", 1}}), HasSubstr("separate prior"));
  EXPECT_THAT(refusal({{"keep", "z"}}), HasSubstr("\"z\""));
  EXPECT_THAT(refusal({{"proposal_scales", Reals{1, 2, 3}}}),
              HasSubstr("has 3 values and the model has 2"));
  EXPECT_THAT(refusal({{"inverse_metric", Reals{1, 2, 3}}}), HasSubstr("give 1, 2 or 4"));
  EXPECT_THAT(refusal({{"inverse_metric", Reals{1, 2, 2, 1}}}), HasSubstr("not positive definite"));
  EXPECT_THAT(refusal({{"inverse_metric", Reals{1, 0.1, 0.2, 1}}}), HasSubstr("not symmetric"));
  EXPECT_THAT(refusal({{"inverse_metric", 1}, {"metric", "dense"}}), HasSubstr("only one"));
}

TEST(Options, NumbersConvertWhereThatIsExact) {
  const Sampler run =
      sampler(Model("real x;", normals({1})), {{"chains", 3.0}, {"proposal_scales", 2}});
  EXPECT_EQ(mw_sampler_chains(run.get()), 3);
  EXPECT_STREQ(mw_sampler_name(run.get()), "metropolis");
}

TEST(Options, ThatAskForNothingChooseNoSampler) {
  const Sampler run =
      sampler(Model("real x;", normals({1})), {{"record_proposals", 0}, {"pool_warmup", 0}});
  EXPECT_STREQ(mw_sampler_name(run.get()), "nuts");
}

TEST(Errors, TheSameChainsCannotBeJoined) {
  const Model model("real x;", normals({1}));
  const Draws first = sample(model, {}, 10);
  const Draws again = sample(model, {}, 10);
  const mw_draws* parts[] = {first.get(), again.get()};
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [&] { mw_draws_join_chains(parts, 2, Checked()); }),
              HasSubstr("first_chain"));
}

TEST(Options, TheManualShowsTheTable) {
  std::string table;
  for (size_t i = 0; const char* key = mw_option_key(i); ++i) {
    table += std::string("| `") + key + "` |";
    for (const char* field : {"type", "default", "range", "samplers", "help"}) {
      table += std::string(" ") + mw_option_describe(key, field, Checked()) + " |";
    }
    table += "\n";
  }
  expect_in_manual("options.md", table);
}

TEST(Errors, OnceSetLaterCallsDoNothing) {
  mw_error* err = nullptr;
  mw_model* model = mw_model_from_callback("real x; real x;", nullptr, nullptr, 0, &err);
  mw_sampler* run = mw_sampler_new(model, nullptr, &err);
  mw_draws* draws = mw_sampler_pull(run, 10, &err);
  EXPECT_TRUE(std::isnan(mw_draws_statistic(draws, "x", "mean", &err)));
  EXPECT_EQ(mw_options_new(&err), nullptr);
  EXPECT_EQ(mw_error_code(err), MW_ERROR_DECLARATION);
  EXPECT_EQ(mw_draws_warning_count(draws), 0);
  mw_error_free(err);
}

TEST(Errors, NullIsNamedOrHarmless) {
  const Model model("real x;", normals({1}));
  const Sampler run = sampler(model);
  const size_t chain = 0;
  const std::vector<std::pair<const char*, std::function<void()>>> calls = {
      {"declarations", [] { mw_model_from_callback(nullptr, nullptr, nullptr, 0, Checked()); }},
      {"log_prior", [&] { mw_model_set_prior(model.get(), nullptr, nullptr, 0, Checked()); }},
      {"derive",
       [&] { mw_model_set_derived(model.get(), "real y;", nullptr, nullptr, 0, Checked()); }},
      {"propose",
       [&] { mw_model_add_proposal(model.get(), nullptr, nullptr, nullptr, 0, Checked()); }},
      {"options", [] { mw_options_set_int(nullptr, "seed", 1, Checked()); }},
      {"key", [] { mw_options_set_int(options({}).get(), nullptr, 1, Checked()); }},
      {"values",
       [] { mw_options_set_reals(options({}).get(), "proposal_scales", nullptr, 2, Checked()); }},
      {"model", [] { mw_sampler_new(nullptr, nullptr, Checked()); }},
      {"sampler", [] { mw_sampler_pull(nullptr, 1, Checked()); }},
      {"lps", [&] { mw_sampler_tell(run.get(), 1, &chain, nullptr, nullptr, Checked()); }},
      {"data", [&] { mw_sampler_load(model.get(), nullptr, nullptr, 8, Checked()); }},
  };
  for (const auto& [argument, call] : calls) {
    EXPECT_THAT(failure(MW_ERROR_ARGUMENT, call),
                HasSubstr(std::string("\"") + argument + "\" is NULL"));
  }
  mw_sampler_cancel(nullptr);
  EXPECT_EQ(mw_sampler_pull(nullptr, 1, nullptr), nullptr);
  EXPECT_EQ(mw_sampler_ready(nullptr), 0);
  EXPECT_EQ(mw_model_element(nullptr, 0), nullptr);
  EXPECT_TRUE(has_moments(pull(run, 1000), "x", 0, 1));
}

TEST(Models, NameTheirElements) {
  const Model model("matrix[2, 2] A; simplex[3] p;", 0);
  EXPECT_EQ(mw_model_size(model.get()), 7);
  EXPECT_EQ(mw_model_dimension(model.get()), 6);
  EXPECT_STREQ(mw_model_element(model.get(), 1), "A[2,1]");
  EXPECT_EQ(mw_model_element(model.get(), 7), nullptr);
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [] { Model("real x;", 8); }), HasSubstr("flags"));
}

TEST(Models, DerivedQuantitiesJoinEachDraw) {
  Model model("real x;", normals({1}));
  const auto derive = [](const double* x, double* out, mw_call*) {
    out[0] = 2 * x[0];
    out[1] = 1;
    return x[0] > 0 ? MW_OK : MW_REJECT;
  };
  EXPECT_THAT(failure(MW_ERROR_DECLARATION, [&] { model.derived("vector[2] x;", derive); }),
              HasSubstr("\"x\" has the name of a parameter"));
  const Draws draws = sample(model.derived("real twice; int positive;", derive), {}, 100);
  EXPECT_THAT(names(draws), testing::ElementsAre("lp__", "accept_stat__", "stepsize__",
                                                 "treedepth__", "n_leapfrog__", "divergent__",
                                                 "energy__", "x", "twice", "positive"));
  const Reals x = values(draws, "x");
  const Reals twice = values(draws, "twice");
  for (size_t i = 0; i < x.size(); ++i)
    EXPECT_THAT(twice[i], testing::NanSensitiveDoubleEq(x[i] > 0 ? 2 * x[i] : NAN));
}

TEST(Guest, SubnormalsAndRoundingAreLeftAlone) {
  sample(Model("real x;", normals({1}), MW_HAS_GRADIENT | MW_THREAD_SAFE));
  const volatile double tiny = 1e-308;
  EXPECT_NEAR(tiny / 4 * 1e300, 2.5e-9, 1e-22);
  EXPECT_EQ(std::fegetround(), FE_TONEAREST);
}

}  // namespace
}  // namespace harness
