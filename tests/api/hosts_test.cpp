// What the interface offers to other languages: their own threads, vectorised densities, shapes and
// names.
#include <algorithm>
#include <atomic>
#include <fstream>
#include <map>
#include <thread>

#include "api/harness.h"

namespace harness {
namespace {

using testing::ElementsAre;

constexpr const char* kDeclarations = "vector[2] x; real<lower=0> s;";
constexpr uint32_t kFlags = MW_HAS_GRADIENT | MW_THREAD_SAFE;

double posterior(const double* x, double* grad) {
  static const LogDensity normal = correlated_normals(3, 0.6);
  return normal(x, grad);
}

struct Batches {
  size_t calls = 0;
  size_t largest = 0;
  size_t abort_at = 0;
};

Model vectorised(Batches& batches) {
  const mw_batch_fn all = [](void* user, const double* x, size_t n, size_t count, double* lps,
                             double* grads, mw_call*) {
    Batches& seen = *static_cast<Batches*>(user);
    seen.largest = std::max(seen.largest, count);
    Reals unwanted(n);
    for (size_t i = 0; i < count; ++i)
      lps[i] = posterior(x + i * n, grads ? grads + i * n : unwanted.data());
    return ++seen.calls == seen.abort_at ? MW_ABORT : MW_OK;
  };
  return Model(mw_model_from_batch(kDeclarations, all, &batches, MW_HAS_GRADIENT, Checked()));
}

thread_local bool on_host_thread = false;

void on_new_threads(void*, mw_task_fn task, void* context, size_t count) {
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    threads.emplace_back([=] {
      on_host_thread = true;
      task(context, i);
    });
  }
}

void one_by_one(void*, mw_task_fn task, void* context, size_t count) {
  while (count > 0) task(context, --count);
}

class Hosts : public testing::TestWithParam<Flavour> {
 protected:
  static Model plain() { return GetParam().prepared(Model(kDeclarations, posterior, kFlags)); }
  static Settings settings() { return GetParam().settings + Settings{{"threads", 3}}; }
};
INSTANTIATE_TEST_SUITE_P(, Hosts, testing::ValuesIn(flavours()), testing::PrintToStringParamName());

TEST_P(Hosts, AVectorisedDensityGivesTheSameDrawsAndCanBeAborted) {
  Batches batches{.abort_at = 40};
  const Sampler run = sampler(GetParam().prepared(vectorised(batches)), settings());
  const Draws stopped = pull(run, 30);
  EXPECT_EQ(mw_draws_stop_reason(stopped.get()), MW_STOP_ABORTED);
  const Draws rest = pull(run, 30 - mw_draws_count(stopped.get()));
  EXPECT_EQ(values(join({stopped, rest})), values(sample(plain(), settings(), 30)));
  EXPECT_EQ(batches.largest, 4);
}

TEST_P(Hosts, TheHostsThreadsGiveTheSameDraws) {
  const Reals usual = values(sample(plain(), settings(), 30));
  for (const mw_parallel_fn run : {on_new_threads, one_by_one}) {
    const Model model = plain();
    mw_model_set_parallel(model.get(), run, nullptr, Checked());
    EXPECT_EQ(values(sample(model, settings(), 30)), usual);
  }
}

TEST(HostThreads, RunEveryCallbackWhileProgressStaysOnTheCaller) {
  std::atomic<int> strays = 0;
  const Model model(
      kDeclarations,
      [&](const double* x, double* grad) {
        if (!on_host_thread) ++strays;
        return posterior(x, grad);
      },
      kFlags);
  mw_model_set_parallel(model.get(), on_new_threads, nullptr, Checked());
  const Sampler run = sampler(model, {{"threads", 2}, {"progress_interval", 1e-4}});
  const mw_progress_fn cancel_once_sampling = [](void*, int32_t phase, uint64_t, uint64_t) {
    EXPECT_FALSE(on_host_thread);
    return phase == MW_PHASE_SAMPLING ? MW_ABORT : MW_OK;
  };
  mw_sampler_set_progress(run.get(), cancel_once_sampling, nullptr, Checked());
  EXPECT_EQ(mw_draws_stop_reason(pull(run, 1000000).get()), MW_STOP_CANCELLED);
  EXPECT_EQ(strays, 0);
}

TEST(HostThreads, PassOnAnError) {
  const Model model(
      "real x;", [](const double*, double*) { return INFINITY; }, kFlags);
  mw_model_set_parallel(model.get(), on_new_threads, nullptr, Checked());
  EXPECT_THAT(failure(MW_ERROR_DENSITY,
                      [&] {
                        sample(model, {{"threads", 4}});
                      }),
              HasSubstr("+inf"));
}

TEST(Batch, ReportsProgressAndEvaluatesSinglePoints) {
  Batches batches;
  const Model model = vectorised(batches);
  const Reals point = {1, 2, 3};
  double lp = 0;
  mw_model_log_density(model.get(), point.data(), 1, MW_AT_DECLARED, &lp, nullptr, Checked());
  EXPECT_EQ(lp, posterior(point.data(), Reals(3).data()));

  const Sampler run = sampler(model);
  uint64_t last = 0;
  const mw_progress_fn note = [](void* user, int32_t, uint64_t done, uint64_t) {
    *static_cast<uint64_t*>(user) = done;
    return MW_OK;
  };
  mw_sampler_set_progress(run.get(), note, &last, Checked());
  pull(run, 10);
  EXPECT_EQ(last, 40);
}

Draws one_draw_of(const std::vector<const char*>& names) {
  Reals numbers(names.size());
  for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = static_cast<double>(i);
  return {mw_draws_from_array(numbers.data(), 1, 1, names.data(), names.size(), Checked()),
          mw_draws_free};
}

std::vector<std::string> shapes_of(const Draws& draws) {
  std::vector<std::string> shapes;
  while (const char* name = mw_draws_variable(draws.get(), shapes.size())) {
    size_t rank = 0;
    const size_t* sizes = mw_draws_sizes(draws.get(), name, &rank, Checked());
    shapes.emplace_back(name);
    for (size_t i = 0; i < rank; ++i) shapes.back() += " " + std::to_string(sizes[i]);
  }
  return shapes;
}

TEST(Shapes, AreThoseOfWholeArraysInOrder) {
  const Draws draws = one_draw_of({"lp__", "a[1]", "m[1,1]", "m[2,1]", "m[1,2]", "m[2,2]", "m[1,3]",
                                   "m[2,3]", "a[1].proposal__"});
  EXPECT_THAT(shapes_of(draws), ElementsAre("lp__", "a 1", "m 2 3", "a[1].proposal__"));
  const double* m = mw_draws_values(draws.get(), "m", Checked());
  EXPECT_THAT(Reals(m, m + 6), ElementsAre(2, 3, 4, 5, 6, 7));
}

TEST(Shapes, AnythingElseIsScalars) {
  for (const std::vector<const char*>& names : std::vector<std::vector<const char*>>{
           {"b[2]", "b[3]"},
           {"b[1]", "c", "b[2]"},
           {"m[1,1]", "m[1,2]", "m[2,1]", "m[2,2]"},
           {"b[1]", "b"},
           {"b[]", "c[x]", "d[1,]", "e[0]", "]", "f[99999999999999999999]"}}) {
    EXPECT_THAT(shapes_of(one_draw_of(names)), testing::ElementsAreArray(names));
  }
}

TEST(Names, AreThoseOfTheHeadersConstants) {
  std::ifstream header(TESTS_DIR "/../include/mixwell.h");
  std::map<std::string, int32_t> highest;
  const std::map<std::string, const char* (*)(int32_t)> namers = {
      {"MW_ERROR_", mw_error_name}, {"MW_STOP_", mw_stop_name}, {"MW_WARNING_", mw_warning_name}};
  for (std::string word, name; header >> word;) {
    if (word != "#define" || !(header >> name)) continue;
    for (const auto& [prefix, name_of] : namers) {
      if (!name.starts_with(prefix)) continue;
      header >> highest[prefix];
      std::string lower = name.substr(prefix.size());
      for (char& letter : lower) letter = static_cast<char>(std::tolower(letter));
      EXPECT_STREQ(name_of(highest[prefix]), lower.c_str());
    }
  }
  for (const auto& [prefix, name_of] : namers) {
    EXPECT_EQ(name_of(highest.at(prefix) + 1), nullptr);
    EXPECT_EQ(name_of(INT32_MIN), nullptr);
  }
}

TEST(Table, HasTheUsualStatistics) {
  const Draws draws = sample(Model("vector[40] b;", normals(Reals(40, 1))), {}, 100);
  const auto table = [&](uint32_t flags) {
    const Handle<mw_bytes> text(mw_draws_table(draws.get(), flags, Checked()), mw_bytes_free);
    return std::string(mw_bytes_data(text.get()),
                       mw_bytes_data(text.get()) + mw_bytes_size(text.get()));
  };
  for (size_t i = 0; mw_statistic_name(i) != nullptr; ++i)
    EXPECT_THAT(table(0), HasSubstr(mw_statistic_name(i)));
  EXPECT_THAT(table(0), HasSubstr("and 30 more of b"));
  EXPECT_THAT(table(MW_TABLE_ALL_ELEMENTS), HasSubstr("b[40]"));
}

}  // namespace
}  // namespace harness
