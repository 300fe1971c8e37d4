// Models as text, through the C interface.
#include <fstream>
#include <sstream>

#include "api/harness.h"

namespace harness {
namespace {

using Program = Handle<mw_program>;

Program program(const char* text) {
  return {mw_program_new(text, "test.stan", Checked()), mw_program_free};
}

Model with_data(const Program& text, const std::string& json = "{}",
                const Settings& settings = {}) {
  const Handle<mw_data> data(mw_data_new(Checked()), mw_data_free);
  mw_data_read_json(data.get(), json.data(), json.size(), Checked());
  return Model(mw_model_from_program(text.get(), data.get(), options(settings).get(), Checked()));
}

constexpr const char* kPoisson = R"(
  data { int N; array[N] int y; }
  parameters { real<lower=0> rate; }
  transformed parameters { real wait = 1 / rate; }
  model { rate ~ gamma(2, 1); y ~ poisson(rate); }
  generated quantities { int next = poisson_rng(rate); })";

TEST(Text, RunsUnderEverySampler) {
  for (const Flavour& flavour : flavours()) {
    const Draws draws =
        sample(flavour.prepared(with_data(program(kPoisson), R"({"y": [3, 1, 2]})")),
               flavour.settings, 5000);
    EXPECT_TRUE(has_moments(draws, "rate", 2, std::sqrt(0.5))) << flavour.name;  // gamma(8, 4)
    EXPECT_TRUE(has_moments(draws, "wait", 4.0 / 7, 4.0 / 7 / std::sqrt(6))) << flavour.name;
    EXPECT_TRUE(has_moments(draws, "next", 2, std::sqrt(2.5))) << flavour.name;
  }
}

TEST(Text, TakesNewDataAndACheckpointKnowsItsOwn) {
  const Program text = program(kPoisson);
  const Sampler run = sampler(with_data(text, R"({"y": [3, 1, 2]})"), {{"threads", 1}});
  pull(run, 10);
  const Saved bytes = checkpoint(run);
  EXPECT_EQ(
      values(pull(restore(with_data(text, R"({"y": [3, 1, 2]})"), bytes, {{"threads", 4}}), 2000)),
      values(pull(run, 2000)));
  const Model other = with_data(text, R"({"y": [3, 1, 10]})");
  EXPECT_THAT(failure(MW_ERROR_BYTES, [&] { restore(other, bytes); }), HasSubstr("data"));
  EXPECT_TRUE(has_moments(sample(other, {{"warm_start", warm_start(run)}}), "rate", 4, 1));
}

TEST(Text, BoundsMayDependOnParametersAndOnElements) {
  const Draws draws = sample(with_data(program(R"(
    parameters {
      real<lower=0, upper=1> a;
      real<lower=0, upper=1 - a> b;
      vector<lower=[1, 2]', upper=3>[2] v;
      real<offset=a, multiplier=b> z;
    }
    model { z ~ normal(a, b); })")),
                             {}, 3000);
  EXPECT_TRUE(has_moments(draws, "a", 1.0 / 3, std::sqrt(1.0 / 18)));  // uniform on a triangle
  EXPECT_TRUE(has_moments(draws, "b", 1.0 / 3, std::sqrt(1.0 / 18)));
  EXPECT_TRUE(has_moments(draws, "v[2]", 2.5, std::sqrt(1.0 / 12)));
  EXPECT_TRUE(has_moments(draws, "z", 1.0 / 3, std::sqrt(1.0 / 18 + 1.0 / 6)));
  EXPECT_EQ(all_warnings(draws), "");
}

TEST(Text, AFailedStartSaysWhereAndWhy) {
  const Model model =
      with_data(program("parameters { real<upper=0> s; }\nmodel { 1 ~ normal(0, s); }"));
  EXPECT_THAT(failure(MW_ERROR_START, [&] { sample(model); }),
              AllOf(HasSubstr("test.stan:2:"), HasSubstr("sigma of normal is -"),
                    HasSubstr("must be positive")));
}

TEST(Text, TransformedDataDrawsByTheSeed) {
  const Program text = program(
      "transformed data { real z = normal_rng(0, 1); } generated quantities { real y = z; }");
  const auto drawn = [&](int64_t seed) {
    return values(sample(with_data(text, "{}", {{"seed", seed}}), {}, 1), "y");
  };
  EXPECT_THAT(drawn(1), testing::Each(drawn(1)[0]));
  EXPECT_NE(drawn(1), drawn(2));
}

TEST(Text, PrintsEachTimeItIsReached) {
  const Program text = program(R"(
    transformed data { print("sizes ", {2, 3}); }
    parameters { real x; }
    model { for (n in 1:2) if (x > n) print(n, ": ", [x, 0.5]); })");
  std::vector<std::string> lines;
  const mw_message_fn receive = [](void* user, const char* line) {
    static_cast<std::vector<std::string>*>(user)->emplace_back(line);
  };
  mw_program_set_messages(text.get(), receive, &lines, 0, Checked());
  const double points[] = {0, 1.5, 3, 3};
  double lps[4];
  mw_model_log_density(with_data(text).get(), points, 4, 0, lps, nullptr, Checked());
  EXPECT_THAT(lines, testing::ElementsAre("sizes [2,3]", "1: [1.5,0.5]", "1: [3,0.5]", "2: [3,0.5]",
                                          "1: [3,0.5]", "2: [3,0.5]"));
}

TEST(Text, GeneratedQuantitiesRunEvenIfTheyDeclareNothing) {
  const Program text = program(R"(
    parameters { real x; }
    model { x ~ std_normal(); }
    generated quantities { if (x > 2) fatal_error("too far"); })");
  EXPECT_THAT(failure(MW_ERROR_PROGRAM, [&] { sample(with_data(text)); }), HasSubstr("too far"));
}

// slope * t, which refuses a slope above 50.
mw_status line(void* calls, const double* const* args, const size_t* sizes, size_t /*count*/,
               double* out, size_t m, double* const* partials, mw_call* /*call*/) {
  ++*static_cast<int*>(calls);
  EXPECT_EQ(sizes[1], m);
  for (size_t i = 0; i < m; ++i) {
    out[i] = args[0][0] * args[1][i];
    if (partials != nullptr) partials[0][i] = args[1][i];
  }
  EXPECT_TRUE(partials == nullptr || partials[1] == nullptr);
  return args[0][0] > 50 ? MW_REJECT : MW_OK;
}

constexpr const char* kSimulator = R"(
  functions { vector line(real slope, vector t); }
  parameters { real slope; }
  model { slope ~ normal(0, 1); if (slope < 100) [2, 4]' ~ normal(line(slope, [1, 2]'), 1); })";

TEST(Externals, SitUnderPriorsWithOrWithoutPartials) {
  for (const uint32_t flags : {MW_HAS_GRADIENT, 0U}) {
    const Program text = program(kSimulator);
    int calls = 0;
    mw_program_set_function(text.get(), "line", "size(t)", line, &calls, flags, Checked());
    const Model model = with_data(text);
    const double points[] = {1, 60, 200};
    double lps[3];
    mw_model_log_density(model.get(), points, 3, 0, lps, nullptr, Checked());
    EXPECT_EQ(calls, 2);  // not in the branch that is not taken
    EXPECT_EQ(lps[1], -HUGE_VAL);

    const Sampler run = sampler(model);
    const Draws draws = pull(run, 2000);
    EXPECT_STREQ(mw_sampler_name(run.get()), flags ? "nuts" : "metropolis");
    EXPECT_TRUE(has_moments(draws, "slope", 10.0 / 6, std::sqrt(1.0 / 6)));
    EXPECT_EQ(all_warnings(draws), "");
  }
}

TEST(Externals, MayBeAPriorOrAGeneratorAndMayAbort) {
  const Program text = program(R"(
    functions { real mine_lpdf(real x); real mine_rng(); }
    parameters { real x; }
    model { x ~ mine(); }
    generated quantities { real a = mine_rng(), b = mine_rng(); })");
  int calls = 0;
  const mw_function_fn prior = [](void* user, const double* const* args, const size_t*, size_t,
                                  double* out, size_t, double* const*, mw_call*) {
    out[0] = -args[0][0] * args[0][0] / 2;
    return ++*static_cast<int*>(user) == 25 ? MW_ABORT : MW_OK;
  };
  const mw_function_fn generator = [](void*, const double* const*, const size_t*, size_t,
                                      double* out, size_t, double* const*, mw_call* call) {
    out[0] = mw_random_normal(mw_call_random(call));
    return MW_OK;
  };
  mw_program_set_function(text.get(), "mine_lpdf", nullptr, prior, &calls, 0, Checked());
  mw_program_set_function(text.get(), "mine_rng", nullptr, generator, nullptr, 0, Checked());
  const Sampler run = sampler(with_data(text));
  EXPECT_THAT(warning(pull(run, 2000), MW_WARNING_STOPPED),
              HasSubstr("the mine_lpdf callback aborted"));
  const Draws draws = pull(run, 2000);
  EXPECT_TRUE(has_moments(draws, "x", 0, 1));
  EXPECT_TRUE(has_moments(draws, "b", 0, 1));
  EXPECT_NE(values(draws, "a"), values(draws, "b"));
}

TEST(Externals, AreSparedThePointsThatTheProgramHasRejected) {
  const mw_function_fn root = [](void*, const double* const* args, const size_t*, size_t,
                                 double* out, size_t, double* const*, mw_call*) {
    EXPECT_GE(args[0][0], 0);
    out[0] = std::sqrt(args[0][0]);
    return MW_OK;
  };
  for (const std::string blocks :
       {"model { for (i in 1:2) { if (x[i] < 0) reject(1); target += root(x[i]); } }",
        "transformed parameters { vector<lower=0>[2] r = x; } model { target += root(r[1]) + "
        "root(r[2]); }"}) {
    const Program text =
        program(("functions { real root(real x); } parameters { vector[2] x; } " + blocks).c_str());
    mw_program_set_function(text.get(), "root", nullptr, root, nullptr, 0, Checked());
    const double points[] = {4, 9, -1, 4, 4, -1};
    double lps[3];
    mw_model_log_density(with_data(text).get(), points, 3, 0, lps, nullptr, Checked());
    EXPECT_THAT(lps, testing::ElementsAre(5, -HUGE_VAL, -HUGE_VAL));
  }
}

TEST(Externals, MustBeSuppliedAndDeclared) {
  const Program text = program(kSimulator);
  EXPECT_THAT(failure(MW_ERROR_PROGRAM, [&] { with_data(text); }), HasSubstr("line has no body"));
  const auto supply = [&](const char* name, const char* sizes) {
    mw_program_set_function(text.get(), name, sizes, line, nullptr, 0, Checked());
  };
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [&] { supply("lines", "2"); }),
              HasSubstr("Did you mean \"line\"?"));
  EXPECT_THAT(failure(MW_ERROR_PROGRAM, [&] { supply("line", nullptr); }),
              HasSubstr("has 1 size, not 0"));
}

// Unordered centres give this posterior a swapped mode, far lower, that a plain start can fall
// into.
TEST(Text, NoChainStaysInAMixturesSwappedMode) {
  const Handle<mw_random> random(mw_random_new(1, 0, Checked()), mw_random_free);
  std::ostringstream json;
  for (int i = 0; i < 300; ++i) {
    const double z = mw_random_normal(random.get());
    json << (i == 0 ? "{\"y\": [" : ", ") << (i % 8 < 3 ? 120 + 30 * z : 200 + 23 * z);
  }
  std::vector<std::string> data_sets = {json.str() + "]}"};
  if (std::ifstream real(TESTS_DIR "/../../shared/suite/data/mixture.json"); real) {
    data_sets.push_back((std::ostringstream() << real.rdbuf()).str());
  }
  const std::string text =
      (std::ostringstream() << std::ifstream(TESTS_DIR "/../examples/mixture.stan").rdbuf()).str();
  for (const std::string& data : data_sets) {
    for (const char* name : {"nuts", "metropolis"}) {
      const Draws draws =
          sample(with_data(program(text.c_str()), data), {{"chains", 200}, {"sampler", name}}, 1);
      EXPECT_THAT(values(draws, "centers[1]"), testing::Each(testing::Lt(160))) << name;
    }
  }
}

TEST(Text, TheManualListsTheFunctions) {
  std::string list;
  for (size_t i = 0; const char* name = mw_function_name(i); ++i) {
    std::string signatures = mw_function_signatures(name, Checked());
    for (size_t at = 0; (at = signatures.find('|', at)) != std::string::npos; at += 2)
      signatures.insert(at, "\\");
    list += std::string("| `") + name + "` | `" + signatures + "` |\n";
  }
  expect_in_manual("language.md", list);
}

}  // namespace
}  // namespace harness
