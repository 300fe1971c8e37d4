// What the three approximations share: options, threads, batches, stopping, and their figures.
#include <algorithm>
#include <array>
#include <atomic>
#include <thread>

#include "api/approximate.h"

namespace harness {
namespace {

class EveryApproximation : public testing::TestWithParam<Approximation> {};

INSTANTIATE_TEST_SUITE_P(Methods, EveryApproximation,
                         testing::Values(optimize, laplace, pathfinder),
                         testing::PrintToStringParamName());

constexpr const char* kDeclarations = "vector[3] x; real<lower=0> s;";

double skewed(const double* x, double* gradient) {
  gradient[3] = 20 / x[3] - 5;
  return correlated_normals(3, 0.7)(x, gradient) + 20 * std::log(x[3]) - 5 * x[3];
}

Model with_noise(Model model) {
  return model.derived("real y;", [](const double* x, double* out, mw_call* call) {
    out[0] = x[0] + mw_random_normal(mw_call_random(call));
    return MW_OK;
  });
}

mw_status skewed_batch(void* calls, const double* x, size_t n, size_t count, double* lps,
                       double* grads, mw_call* /*call*/) {
  ++*static_cast<double*>(calls);
  Reals unwanted(n);
  for (size_t k = 0; k < count; ++k)
    lps[k] = skewed(x + k * n, grads ? grads + k * n : unwanted.data());
  return MW_OK;
}

TEST_P(EveryApproximation, ThreadsAndBatchesChangeNoBit) {
  for (const uint32_t flags : {MW_HAS_GRADIENT, 0U}) {
    double calls = 0;
    const Draws plain = GetParam()(with_noise(Model(
        kDeclarations,
        [&](const double* x, double* gradient) {
          ++calls;
          return skewed(x, gradient);
        },
        flags)));
    EXPECT_EQ(figure(plain, "evaluations"), calls);
    const auto expect_same = [&](const Draws& draws) {
      EXPECT_EQ(values(draws), values(plain));
      EXPECT_EQ(figure(draws, "evaluations"), calls);
    };

    std::array<std::atomic<int>, 3> busy{};
    const RawLogDensity exclusive = [&](const double* x, double* lp, double* grad, mw_call* call) {
      EXPECT_EQ(++busy.at(mw_call_chain(call)), 1);
      *lp = skewed(x, grad);
      --busy.at(mw_call_chain(call));
      return MW_OK;
    };
    const Model threaded = with_noise(Model(kDeclarations, exclusive, flags | MW_THREAD_SAFE));
    expect_same(GetParam()(threaded, {{"threads", 3}}));

    int rounds = 0;
    const mw_parallel_fn backwards = [](void* user, mw_task_fn task, void* context, size_t count) {
      ++*static_cast<int*>(user);
      while (count > 0) task(context, --count);
    };
    mw_model_set_parallel(threaded.get(), backwards, &rounds, Checked());
    expect_same(GetParam()(threaded, {{"threads", 3}, {"progress_interval", 1e-5}}));
    EXPECT_GT(rounds, 1);

    double batches = 0;
    expect_same(GetParam()(with_noise(
        Model(mw_model_from_batch(kDeclarations, skewed_batch, &batches, flags, Checked())))));
    EXPECT_LT(batches, calls / (flags == 0 ? 15 : 4));
  }
}

TEST_P(EveryApproximation, TakesItsOwnOptionsAndNoOthers) {
  const Model model =
      with_noise(Model(kDeclarations, skewed).prior([](const double* x, double* gradient) {
        gradient[3] = 30 / x[3] - 1;
        return normals({1, 1, 1})(x, gradient) + 30 * std::log(x[3]) - x[3];
      }));
  EXPECT_THAT(names(GetParam()(model, {{"keep", "y, x[2]"}})),
              testing::IsSupersetOf({"x[2]", "y"}));
  EXPECT_THAT(names(GetParam()(model, {{"keep", "y"}})), testing::Not(testing::Contains("s")));
  EXPECT_NE(values(GetParam()(model), "y"), values(GetParam()(model, {{"seed", 2}}), "y"));
  EXPECT_NEAR(statistic(GetParam()(model), "s", "mean"), 50.5 / 6, 0.3);
  EXPECT_NEAR(statistic(GetParam()(model, {{"prior_only", 1}}), "s", "mean"), 30.5, 1.5);
  EXPECT_THAT(failure(MW_ERROR_OPTION,
                      [&] {
                        GetParam()(model, {{"chains", 2}});
                      }),
              AllOf(HasSubstr("\"chains\""), HasSubstr(GetParam().name)));
  EXPECT_THAT(failure(MW_ERROR_OPTION,
                      [&] {
                        sampler(model, {{"paths", 2}});
                      }),
              HasSubstr("paths"));

  Reals starts;
  GetParam()(Model("real x;",
                   [&](const double* x, double* gradient) {
                     starts.push_back(x[0]);
                     return normals({1})(x, gradient);
                   }),
             {{"init_radius", 1e-3}});
  EXPECT_LT(std::abs(starts.at(0)), 1e-3);
}

TEST_P(EveryApproximation, AnswersForModelsThatItCannotClimb) {
  Model empty("", [](const double*, double*) { return -3.0; });
  empty.derived("real y;", [](const double*, double* out, mw_call*) {
    out[0] = 7;
    return MW_OK;
  });
  const Draws draws = GetParam()(empty);
  EXPECT_EQ(first(draws, "y"), 7);
  EXPECT_EQ(first(draws, "lp__"), -3);
  EXPECT_EQ(all_warnings(draws), "");
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [&] { GetParam()(Model("real x;", MW_HAS_GRADIENT)); }),
              HasSubstr("no log density callback"));
  EXPECT_THAT(
      failure(MW_ERROR_START,
              [&] { GetParam()(Model("real x;", [](const double*, double*) { return NAN; })); }),
      HasSubstr("NaN"));
  const Model discrete("real x; int<lower=0, upper=3> k;", normals({1, 1}));
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [&] { GetParam()(discrete); }), HasSubstr("k is an int"));
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [&] { GetParam()(Model(nullptr)); }), HasSubstr("model"));
}

TEST_P(EveryApproximation, ReportsProgressAndStopsAtAnyReport) {
  const Model model(kDeclarations, skewed, MW_HAS_GRADIENT | MW_THREAD_SAFE);
  const std::thread::id caller = std::this_thread::get_id();
  const Settings often = {{"progress_interval", 1e-12}, {"threads", 2}, {"paths", 3}};
  std::vector<std::array<uint64_t, 3>> reports;
  const Draws whole =
      GetParam()(model, often, 10, [&](int32_t phase, uint64_t done, uint64_t total) {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        reports.push_back({static_cast<uint64_t>(phase), done, total});
        return MW_OK;
      });
  EXPECT_EQ(values(whole), values(GetParam()(model, {{"paths", 3}}, 10)));
  EXPECT_THAT(reports.front(), testing::ElementsAre(MW_PHASE_START, 0, 3));
  EXPECT_TRUE(std::ranges::is_sorted(reports));
  EXPECT_EQ(reports.back()[1], reports.back()[2]);

  for (size_t left : {size_t{1}, reports.size() / 8}) {
    const Draws draws = GetParam()(model, often, 10, [&](int32_t, uint64_t, uint64_t) {
      return --left == 0 ? MW_ABORT : MW_OK;
    });
    EXPECT_EQ(left, 0);
    EXPECT_EQ(mw_draws_count(draws.get()), 0);
    EXPECT_EQ(mw_draws_stop_reason(draws.get()), MW_STOP_CANCELLED);
    EXPECT_EQ(mw_draws_warning_count(draws.get()), 1);
  }
}

TEST_P(EveryApproximation, AnAbortEndsItWithTheMessage) {
  for (const int threads : {1, 3}) {
    std::atomic<int> calls = 0;
    const RawLogDensity aborts = [&](const double* x, double* lp, double* grad, mw_call* call) {
      *lp = skewed(x, grad);
      mw_call_set_message(call, "enough");
      return ++calls >= 25 ? MW_ABORT : MW_OK;
    };
    const Draws draws =
        GetParam()(Model(kDeclarations, aborts, MW_THREAD_SAFE), {{"threads", threads}});
    EXPECT_LT(calls, 25 + threads);
    EXPECT_EQ(mw_draws_count(draws.get()), 0);
    EXPECT_EQ(mw_draws_stop_reason(draws.get()), MW_STOP_ABORTED);
    EXPECT_THAT(warning(draws, MW_WARNING_STOPPED), HasSubstr("enough"));
  }
}

TEST_P(EveryApproximation, ItsFiguresStayWithItsDraws) {
  const Model model = with_noise(Model(kDeclarations, skewed));
  const Draws draws = GetParam()(model, {}, 20);
  const size_t count = mw_draws_count(draws.get());
  const size_t chain = 0;
  const mw_draws* twice[] = {draws.get(), draws.get()};
  const Handle<mw_bytes> saved(mw_draws_save(draws.get(), Checked()), mw_bytes_free);
  const Handle<mw_bytes> csv(
      mw_draws_to_csv(draws.get(), 0, MW_CSV_ALL, count, nullptr, nullptr, Checked()),
      mw_bytes_free);
  for (mw_draws* made :
       {mw_draws_load(mw_bytes_data(saved.get()), mw_bytes_size(saved.get()), Checked()),
        mw_draws_from_csv(reinterpret_cast<const char*>(mw_bytes_data(csv.get())),
                          mw_bytes_size(csv.get()), Checked()),
        mw_draws_select(draws.get(), "s", Checked()),
        mw_draws_slice(draws.get(), 0, 1, 1, Checked()),
        mw_draws_select_chains(draws.get(), &chain, 1, Checked()),
        mw_draws_join(twice, 2, Checked()), mw_draws_join_chains(twice, 1, Checked()),
        mw_model_derive(model.get(), draws.get(), 1, Checked())}) {
    const Draws copy(made, mw_draws_free);
    EXPECT_EQ(all_warnings(copy), "");
    for (const char* name : {"pareto_k", "log_evidence", "evaluations"}) {
      EXPECT_THAT(figure(copy, name), testing::NanSensitiveDoubleEq(figure(draws, name))) << name;
    }
  }
  EXPECT_TRUE(std::isnan(figure(sample(model, {}, 5), "pareto_k")));
}

}  // namespace
}  // namespace harness
