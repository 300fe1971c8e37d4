#include "draws/loo.h"

#include "api/barrier.h"
#include "api/draws.h"

using namespace mixwell;
using namespace mixwell::api;

struct mw_loo : Loo {
  using Loo::Loo;
};

mw_loo* mw_loo_new(const mw_draws* draws, const char* name, mw_error** err) {
  return guarded(err, [&] { return new mw_loo(required_draws(draws), name ? name : "log_lik"); });
}

void mw_loo_free(mw_loo* loo) { delete loo; }

size_t mw_loo_size(const mw_loo* loo) { return loo ? loo->size() : 0; }

double mw_loo_estimate(const mw_loo* loo, const char* name, mw_error** err) {
  return guarded(err, [&] { return required(loo, "loo").estimate(required_text(name, "name")); });
}

const double* mw_loo_pointwise(const mw_loo* loo, const char* name, mw_error** err) {
  return guarded(
      err, [&] { return required(loo, "loo").pointwise(required_text(name, "name")).data(); });
}

const char* mw_loo_warning(const mw_loo* loo) {
  return loo && !loo->warning().empty() ? loo->warning().c_str() : nullptr;
}

void mw_loo_compare(const mw_loo* const* models, size_t count, double* elpd_diff, double* se_diff,
                    mw_error** err) {
  guarded(err, [&] {
    const std::vector<const mw_loo*> handles = required_pointers(models, count, "models");
    Loo::compare(std::vector<const Loo*>(handles.begin(), handles.end()),
                 required_array(elpd_diff, count, "elpd_diff"),
                 required_array(se_diff, count, "se_diff"));
  });
}
