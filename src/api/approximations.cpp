#include "approximations/approximations.h"

#include "api/barrier.h"
#include "api/draws.h"
#include "api/model.h"
#include "api/options.h"

using namespace mixwell;
using namespace mixwell::api;

namespace {

mw_draws* approximate(void (*method)(Run&), const char* name, const mw_model* model, size_t count,
                      const mw_options* options, Callback<mw_progress_fn> progress,
                      mw_error** err) {
  return guarded(err, [&] {
    const Options defaults;
    Run run(required(model, "model"), options ? *options : defaults, name, count, progress);
    return new mw_draws(run.complete(method));
  });
}

}  // namespace

mw_draws* mw_model_optimize(const mw_model* model, const mw_options* options,
                            mw_progress_fn progress, void* user, mw_error** err) {
  return approximate(optimize, "optimize", model, 1, options, {progress, user}, err);
}

mw_draws* mw_model_laplace(const mw_model* model, size_t count, const mw_options* options,
                           mw_progress_fn progress, void* user, mw_error** err) {
  return approximate(laplace, "laplace", model, count, options, {progress, user}, err);
}

mw_draws* mw_model_pathfinder(const mw_model* model, size_t count, const mw_options* options,
                              mw_progress_fn progress, void* user, mw_error** err) {
  return approximate(pathfinder, "pathfinder", model, count, options, {progress, user}, err);
}
