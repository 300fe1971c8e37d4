/* Monthly sunspot numbers as gamma(shape a, scale b), by Metropolis: tuned by hand, then by itself.
 */
#include <stdio.h>
#include <stdlib.h>

#include "common.h"

static double simulate(mw_random *random) {
  const double shape = 0.987, rate = 1 / 83.7;
  const double *args[] = {&shape, &rate};
  double y = 0;
  mw_random_draw(random, "gamma", args, NULL, &y, 1, NULL);
  return y;
}

/* The priors are flat on a, b > 0. */
static mw_status log_density(void *likelihood, const double *x, size_t n, double *lp, double *grad,
                             mw_call *call) {
  const double rate = 1 / x[1];
  const double *args[] = {&x[0], &rate};
  (void)n, (void)grad, (void)call;
  *lp = mw_likelihood_evaluate(likelihood, args, NULL, NULL, NULL);
  return MW_OK;
}

static void run(const char *title, const mw_model *model, const mw_options *options, size_t count) {
  mw_error *err = NULL;
  mw_sampler *sampler = mw_sampler_new(model, options, &err);
  mw_draws *draws = mw_sampler_pull(sampler, count, &err);
  check(err);
  print_summary(title, draws);
  mw_draws_free(draws);
  mw_sampler_free(sampler);
}

int main(int argc, char **argv) {
  mw_error *err = NULL;
  size_t n = 3239;
  double *y = observations(argc, argv, &n, simulate);

  /* The published counts include zeros, which a gamma cannot take: move those data up by 0.1. */
  int zeros = 0;
  for (size_t i = 0; i < n; ++i) zeros |= y[i] == 0;
  for (size_t i = 0; zeros && i < n; ++i) y[i] += 0.1;
  if (zeros) puts("Some are 0, so 0.1 is added to each.");

  mw_likelihood *likelihood = mw_likelihood_new("gamma", "y", y, n, NULL, NULL, &err);
  mw_model *model = mw_model_from_callback("real<lower=0> a; real<lower=0> b;", log_density,
                                           likelihood, MW_THREAD_SAFE, &err);

  const double scales[] = {0.05, 5}, a = 4, b = 10;
  mw_options *by_hand = mw_options_new(&err);
  mw_options_set_int(by_hand, "seed", 1, &err);
  mw_options_set_reals(by_hand, "proposal_scales", scales, 2, &err);
  mw_options_set_init(by_hand, MW_ALL_CHAINS, "a", &a, 1, &err);
  mw_options_set_init(by_hand, MW_ALL_CHAINS, "b", &b, 1, &err);

  mw_options *untuned = mw_options_new(&err);
  mw_options_set_int(untuned, "seed", 1, &err);
  check(err);

  run("Metropolis, proposal sds (0.05, 5)", model, by_hand, 12500);
  run("Metropolis, no tuning given", model, untuned, 12500);

  mw_options_free(untuned);
  mw_options_free(by_hand);
  mw_model_free(model);
  mw_likelihood_free(likelihood);
  free(y);
  return 0;
}
