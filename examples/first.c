/* The mean and spread of some heights, from a model given as text. */
#include <mixwell.h>
#include <stdio.h>

int main(void) {
  const double heights[] = {171.2, 168.4, 180.1, 175.5, 169.9, 177.3, 173.0, 182.6};
  const size_t n = 8;
  mw_error *err = NULL; /* Once it is set, later calls do nothing. */

  mw_data *data = mw_data_new(&err);
  mw_data_set(data, "height", heights, &n, 1, &err);
  mw_model *model = mw_model_from_text(
      "data { int N; vector[N] height; }"
      "parameters { real mu; real<lower=0> sigma; }"
      "model { height ~ normal(mu, sigma); }",
      data, &err);
  mw_options *options = mw_options_new(&err);
  mw_options_set_int(options, "seed", 1, &err);
  mw_sampler *sampler = mw_sampler_new(model, options, &err);
  mw_draws *draws = mw_sampler_pull(sampler, 1000, &err);

  const double mean = mw_draws_statistic(draws, "mu", "mean", &err);
  const double ess = mw_draws_statistic(draws, "mu", "ess_bulk", &err);
  const int failed = err != NULL;
  if (failed) {
    fprintf(stderr, "%s\n", mw_error_message(err));
  } else {
    printf("mu = %.1f from %.0f effective draws\n", mean, ess);
  }
  for (size_t i = 0; i < mw_draws_warning_count(draws); ++i) puts(mw_draws_warning(draws, i));

  mw_draws_free(draws);
  mw_sampler_free(sampler);
  mw_options_free(options);
  mw_model_free(model);
  mw_data_free(data);
  mw_error_free(err);
  return failed;
}
