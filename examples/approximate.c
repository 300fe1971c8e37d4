/* The mode, the Laplace approximation and Pathfinder, for the rate of some Poisson counts. */
#include <mixwell.h>
#include <stdio.h>

#include "common.h"

static void show(const char *method, mw_draws *draws) {
  mw_error *err = NULL;
  const double mean = mw_draws_statistic(draws, "rate", "mean", &err);
  const double k = mw_draws_diagnostic(draws, 0, "pareto_k", &err);
  const double evidence = mw_draws_diagnostic(draws, 0, "log_evidence", &err);
  check(err);
  printf("%-10s  rate %.2f  Pareto k %5.2f  log evidence %.2f\n", method, mean, k, evidence);
  for (size_t i = 0; i < mw_draws_warning_count(draws); ++i) puts(mw_draws_warning(draws, i));
  mw_draws_free(draws);
}

int main(void) {
  const double counts[] = {4, 7, 3, 5, 6, 2, 8, 5};
  const size_t n = 8;
  mw_error *err = NULL;
  mw_data *data = mw_data_new(&err);
  mw_data_set(data, "count", counts, &n, 1, &err);
  mw_model *model = mw_model_from_text(
      "data { int N; array[N] int count; }"
      "parameters { real<lower=0> rate; }"
      "model { rate ~ exponential(1); count ~ poisson(rate); }",
      data, &err);
  mw_options *options = mw_options_new(&err);
  mw_options_set_int(options, "seed", 1, &err);

  /* The posterior is gamma(41, 9), with its mode at 4.44 and its mean at 4.56. */
  mw_draws *mode = mw_model_optimize(model, options, NULL, NULL, &err);
  mw_draws *normal = mw_model_laplace(model, 4000, options, NULL, NULL, &err);
  mw_draws *resampled = mw_model_pathfinder(model, 4000, options, NULL, NULL, &err);
  check(err);
  show("optimize", mode);
  show("laplace", normal);
  show("pathfinder", resampled);

  mw_options_free(options);
  mw_model_free(model);
  mw_data_free(data);
  return 0;
}
