#include "api/sampler.h"

#include <memory>

#include "api/barrier.h"
#include "api/draws.h"
#include "api/model.h"
#include "api/options.h"
#include "samplers/checkpoint.h"
#include "samplers/inspect.h"

using namespace mixwell;
using api::exclusively;
using api::guarded;
using api::required;
using api::required_array;

namespace {

mw_draws* hand_over(Sampler& sampler, Draws pulled) {
  auto* draws = new mw_draws(std::move(pulled));
  sampler.release(mw_draws_count(draws));
  return draws;
}

mw_draws* pull(mw_sampler* handle, const Goal& goal, mw_error** err) {
  return exclusively(handle, err,
                     [&](Sampler& sampler) { return hand_over(sampler, sampler.pull(goal)); });
}

Options given_or_default(const mw_options* options) { return options ? *options : mw_options(); }

}  // namespace

mw_sampler* mw_sampler_new(const mw_model* model, const mw_options* options, mw_error** err) {
  return guarded(err, [&] {
    return new mw_sampler{
        std::make_unique<Sampler>(required(model, "model"), given_or_default(options))};
  });
}

void mw_sampler_free(mw_sampler* sampler) { delete sampler; }

mw_draws* mw_sampler_pull(mw_sampler* sampler, size_t count, mw_error** err) {
  return pull(sampler, {count, std::nullopt}, err);
}

mw_draws* mw_sampler_pull_until(mw_sampler* sampler, double ess, double rhat, size_t most,
                                double seconds, mw_error** err) {
  return exclusively(sampler, err, [&](Sampler& run) {
    Draws pulled = run.pull_until(ess, rhat, most, seconds);
    if (Sampler::interrupts(pulled.stop_reason)) return new mw_draws(std::move(pulled));
    return hand_over(run, std::move(pulled));
  });
}

mw_draws* mw_sampler_warm_up(mw_sampler* sampler, size_t iterations, mw_error** err) {
  return pull(sampler, {0, iterations}, err);
}

size_t mw_sampler_ready(const mw_sampler* sampler) {
  return exclusively(sampler, nullptr, [](const Sampler& run) { return run.ready(); });
}

void mw_sampler_cancel(mw_sampler* sampler) {
  if (sampler != nullptr) sampler->sampler->cancel();
}

void mw_sampler_set_progress(mw_sampler* sampler, mw_progress_fn progress, void* user,
                             mw_error** err) {
  exclusively(sampler, err, [&](Sampler& run) { run.set_progress({progress, user}); });
}

size_t mw_sampler_ask(mw_sampler* sampler, size_t count, size_t* chains, double* points,
                      mw_error** err) {
  return exclusively(sampler, err, [&](Sampler& run) {
    return run.ask(count, &required(chains, "chains"),
                   required_array(points, run.model().space->size(), "points").data());
  });
}

void mw_sampler_tell(mw_sampler* sampler, size_t count, const size_t* chains, const double* lps,
                     const double* gradients, mw_error** err) {
  exclusively(sampler, err, [&](Sampler& run) {
    if (count > run.settings().chains) {
      fail(MW_ERROR_ARGUMENT, count, " results are told, but the sampler has only ",
           counted(run.settings().chains, "chain"), ".");
    }
    run.tell(required_array(chains, count, "chains"), required_array(lps, count, "lps").data(),
             gradients);
  });
}

const char* mw_sampler_name(const mw_sampler* sampler) {
  return sampler ? sampler->sampler->settings().sampler_name() : nullptr;
}

size_t mw_sampler_chains(const mw_sampler* sampler) {
  return sampler ? sampler->sampler->settings().chains : 0;
}

int64_t mw_sampler_seed(const mw_sampler* sampler) {
  return sampler ? static_cast<int64_t>(sampler->sampler->settings().seed) : 0;
}

double mw_sampler_statistic(const mw_sampler* sampler, size_t chain, const char* name,
                            mw_error** err) {
  return exclusively(sampler, err, [&](const Sampler& run) {
    return chain_statistic(run.chain(chain), api::required_text(name, "name"));
  });
}

void mw_sampler_inverse_metric(const mw_sampler* sampler, size_t chain, double* out, size_t count,
                               mw_error** err) {
  exclusively(sampler, err, [&](const Sampler& run) {
    store_inverse_metric(run.chain(chain), required_array(out, count, "out"));
  });
}

mw_bytes* mw_sampler_save(const mw_sampler* sampler, mw_error** err) {
  return exclusively(sampler, err,
                     [](const Sampler& run) { return new mw_bytes{save_checkpoint(run)}; });
}

mw_sampler* mw_sampler_load(const mw_model* model, const mw_options* options, const uint8_t* data,
                            size_t size, mw_error** err) {
  return guarded(err, [&] {
    return new mw_sampler{load_checkpoint(required(model, "model"), given_or_default(options),
                                          required_array(data, size, "data"))};
  });
}

mw_bytes* mw_sampler_warm_start(const mw_sampler* sampler, mw_error** err) {
  return exclusively(sampler, err,
                     [](const Sampler& run) { return new mw_bytes{run.warm_start()}; });
}
