// Stopping, progress, threads, lifetimes and calls out of order.
#include <atomic>
#include <mutex>
#include <set>
#include <stdexcept>
#include <thread>

#include "api/harness.h"

namespace harness {
namespace {

// A standard normal that runs `event` at each call, with the call's number.
Model eventful(const std::function<mw_status(int, mw_call*)>& event,
               uint32_t flags = MW_HAS_GRADIENT) {
  const auto calls = std::make_shared<std::atomic<int>>(0);
  return {"real x;",
          [=](const double* x, double* lp, double* grad, mw_call* call) {
            *lp = -x[0] * x[0] / 2;
            grad[0] = -x[0];
            return event(++*calls, call);
          },
          flags};
}

Model quiet() {
  return eventful([](int, mw_call*) { return MW_OK; });
}

void expect_to_go_on(const Sampler& run, const Draws& first) {
  const Draws rest = pull(run, 2000 - mw_draws_count(first.get()));
  const Draws all = join({first, rest});
  EXPECT_EQ(values(all), values(sample(quiet(), {}, 2000)));
  EXPECT_EQ(all_warnings(all), "");
}

TEST(Stopping, CancellingKeepsTheDrawsSoFar) {
  for (const uint32_t threads : {0U, MW_THREAD_SAFE}) {
    Sampler run;
    run = sampler(eventful(
        [&](int call, mw_call*) {
          if (call == 7000) mw_sampler_cancel(run.get());
          return MW_OK;
        },
        MW_HAS_GRADIENT | threads));
    const Draws first = pull(run, 2000);
    EXPECT_EQ(mw_draws_stop_reason(first.get()), MW_STOP_CANCELLED);
    EXPECT_THAT(warning(first, MW_WARNING_STOPPED),
                HasSubstr("of 2000 draws because it was cancelled"));
    if (threads == 0) {
      EXPECT_EQ(total(run, "evaluations"), 7000);
      EXPECT_GT(mw_draws_count(first.get()), 700);
    }
    expect_to_go_on(run, first);
  }
}

TEST(Stopping, ACancellationBeforeThePullServesOnce) {
  const Sampler run = sampler(quiet());
  mw_sampler_cancel(run.get());
  const Draws none = pull(run, 10);
  EXPECT_EQ(mw_draws_stop_reason(none.get()), MW_STOP_CANCELLED);
  EXPECT_EQ(total(run, "evaluations"), 0);
  expect_to_go_on(run, none);
}

TEST(Stopping, ACancellationThatComesTooLateServesTheNextPull) {
  Sampler run;
  run = sampler(quiet().derived("real y;",
                                [&](const double*, double*, mw_call*) {
                                  mw_sampler_cancel(run.get());
                                  return MW_OK;
                                }),
                {{"chains", 1}});
  EXPECT_EQ(mw_draws_stop_reason(pull(run, 1).get()), MW_STOP_DONE);
  EXPECT_EQ(mw_draws_stop_reason(pull(run, 1).get()), MW_STOP_CANCELLED);
}

TEST(Stopping, NoChainWaitsToPoolWhileOthersSample) {
  for (int64_t seed = 1; seed <= 20; ++seed) {
    int calls = 0;
    const Model banana(
        "vector[2] x;",
        [&](const double* x, double* lp, double*, mw_call*) {
          *lp = -(x[0] * x[0] + std::pow(x[1] - x[0] * x[0], 2)) / 2;
          return ++calls == 60000 ? MW_ABORT : MW_OK;
        },
        0);
    EXPECT_GT(mw_draws_count(sample(banana, {{"seed", seed}}, 100000).get()), 5000) << seed;
  }
}

TEST(Stopping, AnAbortIsQuoted) {
  const Sampler run = sampler(eventful([](int call, mw_call* context) {
    mw_call_set_message(context, "the disk is full");
    return call == 25 ? MW_ABORT : MW_OK;
  }));
  const Draws none = pull(run, 2000);
  EXPECT_EQ(mw_draws_stop_reason(none.get()), MW_STOP_ABORTED);
  EXPECT_THAT(warning(none, MW_WARNING_STOPPED),
              HasSubstr("log density callback aborted (the disk is full)"));
  expect_to_go_on(run, none);
}

TEST(Stopping, AnErrorLosesNothing) {
  const Sampler run = sampler(eventful([](int call, mw_call*) {
    if (call == 9000) throw std::runtime_error("a bug");
    return call == 9500 ? 7 : MW_OK;
  }));
  EXPECT_THAT(failure(MW_ERROR_SYSTEM, [&] { pull(run, 2000); }), HasSubstr("a bug"));
  EXPECT_THAT(failure(MW_ERROR_DENSITY, [&] { pull(run, 2000); }), HasSubstr("returned 7"));
  EXPECT_THAT(failure(MW_ERROR_MEMORY, [&] { pull(run, SIZE_MAX); }), HasSubstr("portions"));
  const double evaluations = total(run, "evaluations");
  const Draws saved = pull(run, mw_sampler_ready(run.get()));
  EXPECT_GT(mw_draws_count(saved.get()), 300);
  EXPECT_EQ(total(run, "evaluations"), evaluations);
  expect_to_go_on(run, saved);
}

struct Report {
  int32_t phase;
  uint64_t done;
  uint64_t total;
};

TEST(Progress, ReportsEachPhaseOnTheCallingThreadAndCanCancel) {
  struct Listener {
    std::thread::id thread = std::this_thread::get_id();
    std::vector<Report> reports;
    bool cancel = true;
  } listener;
  const Sampler run = sampler(Model("real x;", normals({1}), MW_HAS_GRADIENT | MW_THREAD_SAFE),
                              {{"progress_interval", 1e-9}, {"threads", 1}});
  const mw_progress_fn listen = [](void* user, int32_t phase, uint64_t done, uint64_t all) {
    auto& self = *static_cast<Listener*>(user);
    EXPECT_EQ(self.thread, std::this_thread::get_id());
    EXPECT_LE(done, all);
    self.reports.push_back({phase, done, all});
    return phase == MW_PHASE_SAMPLING && std::exchange(self.cancel, false) ? MW_ABORT : MW_OK;
  };
  mw_sampler_set_progress(run.get(), listen, &listener, Checked());
  EXPECT_EQ(mw_draws_stop_reason(pull(run, 5000).get()), MW_STOP_CANCELLED);

  std::vector<int32_t> phases;
  for (const Report& report : listener.reports) {
    if (phases.empty() || phases.back() != report.phase) phases.push_back(report.phase);
  }
  EXPECT_THAT(phases, testing::ElementsAre(MW_PHASE_START, MW_PHASE_WARMUP, MW_PHASE_SAMPLING));

  const Sampler threaded = restore(quiet(), checkpoint(run), {{"threads", 4}});
  mw_sampler_set_progress(threaded.get(), listen, &listener, Checked());
  pull(threaded, 5000);
  EXPECT_EQ(listener.reports.back().done, 20000);
  EXPECT_EQ(listener.reports.back().total, 20000);
}

TEST(Threads, AreUsedOnlyForAThreadSafeModel) {
  for (const uint32_t safe : {0U, MW_THREAD_SAFE}) {
    std::mutex mutex;
    std::set<std::thread::id> seen;
    const Model model = eventful(
        [&](int, mw_call*) {
          const std::lock_guard lock(mutex);
          seen.insert(std::this_thread::get_id());
          return MW_OK;
        },
        MW_HAS_GRADIENT | safe);
    sample(model, {{"threads", 3}}, 50000);
    EXPECT_EQ(seen.size() > 1, safe != 0);
    EXPECT_LE(seen.size(), 3);
  }
}

TEST(Threads, ASamplerRefusesACallFromItsOwnCallback) {
  Sampler run;
  std::string message;
  run = sampler(eventful([&](int call, mw_call*) {
    if (call == 1) message = failure(MW_ERROR_STATE, [&] { pull(run, 1); });
    return MW_OK;
  }));
  expect_to_go_on(run, pull(run, 5));
  EXPECT_THAT(message, HasSubstr("middle of another call"));
}

TEST(Lifetimes, HandlesAreFreedInAnyOrderAndTheUserIsReleasedLast) {
  int releases = 0;
  Sampler run;
  {
    const Model model = quiet();
    run = sampler(model);
    mw_model_on_release(
        model.get(), [](void* count) { ++*static_cast<int*>(count); }, &releases, Checked());
  }
  const Draws draws = pull(run, 1000);
  EXPECT_EQ(releases, 0);
  run.reset();
  EXPECT_EQ(releases, 1);
  EXPECT_TRUE(has_moments(draws, "x", 0, 1));
}

TEST(AskAndTell, MisuseIsRefusedAndChangesNothing) {
  const Sampler run = sampler(Model("real x;", MW_HAS_GRADIENT));
  size_t chains[4] = {};
  double x[4];
  double lps[4] = {};
  double gradients[4] = {};
  const auto tell = [&](size_t count, const double* told_gradients) {
    mw_sampler_tell(run.get(), count, chains, lps, told_gradients, Checked());
  };
  EXPECT_THAT(failure(MW_ERROR_STATE, [&] { tell(1, gradients); }),
              HasSubstr("mw_sampler_ask first"));
  EXPECT_EQ(mw_draws_stop_reason(pull(run, 10).get()), MW_STOP_WAITING);

  ASSERT_EQ(mw_sampler_ask(run.get(), 2000, chains, x, Checked()), 4);
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [&] { tell(4, nullptr); }), HasSubstr("nuts needs them"));
  lps[3] = HUGE_VAL;
  EXPECT_THAT(failure(MW_ERROR_DENSITY, [&] { tell(4, gradients); }), HasSubstr("+inf at x = "));
  chains[1] = 0;
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [&] { tell(2, gradients); }), HasSubstr("told twice"));
  chains[1] = 4;
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [&] { tell(2, gradients); }),
              HasSubstr("no chain with index 4"));

  while (const size_t waiting = mw_sampler_ask(run.get(), 2000, chains, x, Checked())) {
    for (size_t i = 0; i < waiting; ++i) lps[i] = normals({1})(x + i, gradients + i);
    tell(waiting, gradients);
  }
  expect_to_go_on(run, pull(run, 500));
}

TEST(Checkpoints, AreRefusedByCause) {
  const Sampler run = sampler(quiet(), {{"thin", 2}});
  pull(run, 3);
  const Saved bytes = checkpoint(run);
  const auto refusal = [](const Model& model, const Saved& given) {
    return failure(MW_ERROR_BYTES, [&] { restore(model, given); });
  };
  EXPECT_THAT(refusal(quiet(), {bytes.begin(), bytes.end() - 9}), HasSubstr("truncated"));
  EXPECT_THAT(refusal(quiet(), {}), HasSubstr("not a checkpoint"));
  Saved altered = bytes;
  altered[bytes.size() / 2] ^= 1;
  EXPECT_THAT(refusal(quiet(), altered), HasSubstr("checksum"));
  EXPECT_THAT(refusal(Model("real<lower=0> x;", normals({1})), bytes), HasSubstr("another model"));
  EXPECT_THAT(refusal(quiet().prior(normals({1})), bytes), HasSubstr("a prior"));
  EXPECT_THAT(failure(MW_ERROR_OPTION,
                      [&] {
                        restore(quiet(), bytes, {{"thin", 3}});
                      }),
              HasSubstr("\"thin\""));
  EXPECT_EQ(values(pull(restore(quiet(), bytes, {{"thin", 2}, {"chains", 4}}), 5)),
            values(pull(run, 5)));
}

}  // namespace
}  // namespace harness
