// Effective draws for each evaluation, on the worked examples' models as callbacks.
// Usage: bench_efficiency [Google Benchmark's flags] [FOLDER with sunspots.json and mixture.json]
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <string>
#include <vector>

#include "handles.h"

namespace {

using Reals = std::vector<double>;
using Configure = std::function<void(mw_options*, mw_error**)>;

Reals observations(const char* folder, const char* name, size_t n, double (*simulate)(mw_random*)) {
  if (folder != nullptr) {
    const auto data = owned(mw_data_new(Checked()), mw_data_free);
    mw_data_read_file(data.get(), (std::string(folder) + "/" + name + ".json").c_str(), Checked());
    const double* y = mw_data_values(data.get(), "y", &n, Checked());
    return {y, y + n};
  }
  const auto random = owned(mw_random_new(1, 0, Checked()), mw_random_free);
  Reals y(n);
  for (double& value : y) value = simulate(random.get());
  return y;
}

mw_status sunspots(void* gamma, const double* x, size_t /*n*/, double* lp, double* grad,
                   mw_call* /*call*/) {
  const double rate = 1 / x[1];
  const double* args[] = {&x[0], &rate};
  double* partials[] = {grad, grad ? grad + 1 : nullptr};
  *lp =
      mw_likelihood_evaluate(static_cast<mw_likelihood*>(gamma), args, nullptr, partials, nullptr);
  if (grad) grad[1] *= -rate * rate;
  return MW_OK;
}

mw_status mixture(void* normals, const double* x, size_t /*n*/, double* lp, double* grad,
                  mw_call* /*call*/) {
  const double q = 1 - x[0];
  double by_q = 0;
  const double* args[] = {&x[0], &q, &x[1], &x[3], &x[2], &x[4]};
  double* partials[] = {&grad[0], &by_q, &grad[1], &grad[3], &grad[2], &grad[4]};
  *lp = mw_likelihood_evaluate(static_cast<mw_likelihood*>(normals), args, nullptr, partials,
                               nullptr);
  grad[0] -= by_q;
  for (const auto& [i, mean] : {std::pair{1, 120.0}, std::pair{2, 190.0}}) {
    *lp -= std::pow(x[i] - mean, 2) / 200;
    grad[i] -= (x[i] - mean) / 100;
  }
  return MW_OK;
}

// Each iteration is one seed, and the counters are medians over them.
void measure(benchmark::State& state, const mw_model* model, size_t count,
             const Configure& configure) {
  Reals with_warmup;
  Reals without_warmup;
  for ([[maybe_unused]] auto iteration : state) {
    const auto options = owned(mw_options_new(Checked()), mw_options_free);
    mw_options_set_int(options.get(), "seed", static_cast<int64_t>(with_warmup.size()) + 1,
                       Checked());
    configure(options.get(), Checked());
    const auto sampler = owned(mw_sampler_new(model, options.get(), Checked()), mw_sampler_free);
    const auto draws = owned(mw_sampler_pull(sampler.get(), count, Checked()), mw_draws_free);

    state.PauseTiming();
    double ess = HUGE_VAL;
    for (size_t i = 0; const char* name = mw_model_element(model, i); ++i) {
      for (const char* kind : {"ess_bulk", "ess_tail"})
        ess = std::min(ess, mw_draws_statistic(draws.get(), name, kind, Checked()));
    }
    double all = 0;
    double warmup = 0;
    for (size_t k = 0; k < mw_sampler_chains(sampler.get()); ++k) {
      all += mw_sampler_statistic(sampler.get(), k, "evaluations", Checked());
      warmup += mw_sampler_statistic(sampler.get(), k, "warmup_evaluations", Checked());
    }
    with_warmup.push_back(1000 * ess / all);
    without_warmup.push_back(1000 * ess / (all - warmup));
    state.ResumeTiming();
  }
  for (auto [name, figures] :
       {std::pair{"ess_per_1000", with_warmup}, std::pair{"after_warmup", without_warmup}}) {
    std::sort(figures.begin(), figures.end());
    state.counters[name] = figures[figures.size() / 2];
  }
}

void hand_tuned(mw_options* options, mw_error** err) {
  const double scales[] = {0.05, 5};
  const double start[] = {4, 10};
  mw_options_set_reals(options, "proposal_scales", scales, 2, err);
  mw_options_set_init(options, MW_ALL_CHAINS, "a", &start[0], 1, err);
  mw_options_set_init(options, MW_ALL_CHAINS, "b", &start[1], 1, err);
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  const char* folder = argc > 1 ? argv[1] : nullptr;
  const auto likelihood = [](const char* family, const Reals& y) {
    return owned(mw_likelihood_new(family, "y", y.data(), y.size(), nullptr, nullptr, Checked()),
                 mw_likelihood_free);
  };
  const auto gamma =
      likelihood("gamma", observations(folder, "sunspots", 3239, [](mw_random* random) {
                   return -83 * std::log(mw_random_uniform(random));
                 }));
  const auto normal =
      likelihood("normal", observations(folder, "mixture", 300, [](mw_random* random) {
                   const double z = mw_random_normal(random);
                   return mw_random_uniform(random) < 0.375 ? 120 + 30 * z : 200 + 23 * z;
                 }));
  const mw_likelihood* components[] = {normal.get(), normal.get()};
  const auto normals = owned(mw_likelihood_mixture(components, 2, Checked()), mw_likelihood_free);
  const auto of_sunspots = owned(mw_model_from_callback("real<lower=0> a, b;", sunspots,
                                                        gamma.get(), MW_HAS_GRADIENT, Checked()),
                                 mw_model_free);
  const auto of_mixture =
      owned(mw_model_from_callback(
                "real<lower=0, upper=1> p; vector[2] centers; vector<lower=0, upper=100>[2] sds;",
                mixture, normals.get(), MW_HAS_GRADIENT, Checked()),
            mw_model_free);

  const auto add = [](const char* name, const mw_model* model, size_t count,
                      const Configure& configure) {
    benchmark::RegisterBenchmark(name, measure, model, count, configure)
        ->Iterations(5)
        ->Unit(benchmark::kMillisecond);
  };
  const Configure defaults = [](mw_options*, mw_error**) {};
  add("sunspots/nuts", of_sunspots.get(), 1000, defaults);
  add("mixture/nuts", of_mixture.get(), 1000, defaults);
  add("sunspots/hand_tuned_walk", of_sunspots.get(), 12500, hand_tuned);
  add("sunspots/adaptive_metropolis", of_sunspots.get(), 12500,
      [](mw_options* options, mw_error** err) {
        mw_options_set_text(options, "sampler", "metropolis", err);
      });
  benchmark::RunSpecifiedBenchmarks();
}
