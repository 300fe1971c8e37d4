/* The scale of normal observations by a hand-tuned Metropolis walk, with predictive draws. */
#include <stdlib.h>

#include "common.h"

struct problem {
  mw_likelihood *likelihood; /* of sigma; the mean is fixed */
  double mean;
};

static double simulate(mw_random *random) { return 10 + 3 * mw_random_normal(random); }

/* The prior is flat on sigma > 0. */
static mw_status log_density(void *user, const double *x, size_t n, double *lp, double *grad,
                             mw_call *call) {
  const struct problem *problem = user;
  (void)n, (void)grad, (void)call;
  *lp = mw_likelihood_evaluate(problem->likelihood, &x, NULL, NULL, NULL);
  return MW_OK;
}

static mw_status predict(void *user, const double *x, size_t n, double *out, size_t m,
                         mw_call *call) {
  const struct problem *problem = user;
  (void)n, (void)m;
  out[0] = problem->mean + x[0] * mw_random_normal(mw_call_random(call));
  return MW_OK;
}

int main(int argc, char **argv) {
  mw_error *err = NULL;
  size_t n = 1000;
  double *y = observations(argc, argv, &n, simulate);

  struct problem problem = {NULL, 0};
  for (size_t i = 0; i < n; ++i) problem.mean += y[i] / (double)n;
  const double *fixed[] = {&problem.mean, NULL};
  problem.likelihood = mw_likelihood_new("normal", "y", y, n, fixed, NULL, &err);

  mw_model *model = mw_model_from_callback("real<lower=0> sigma;", log_density, &problem, 0, &err);
  mw_model_set_derived(model, "real y_new;", predict, &problem, 0, &err);

  const double start = 0.1;
  mw_options *options = mw_options_new(&err);
  mw_options_set_int(options, "seed", 1, &err);
  mw_options_set_int(options, "chains", 1, &err);
  mw_options_set_real(options, "proposal_scales", 0.5, &err);
  mw_options_set_init(options, MW_ALL_CHAINS, "sigma", &start, 1, &err);
  mw_options_set_int(options, "warmup", 12500, &err); /* the first quarter of 50,000 */

  mw_sampler *sampler = mw_sampler_new(model, options, &err);
  mw_draws *draws = mw_sampler_pull(sampler, 37500, &err);
  check(err);
  print_summary("Metropolis, proposal sd 0.5", draws);

  mw_draws_free(draws);
  mw_sampler_free(sampler);
  mw_options_free(options);
  mw_model_free(model);
  mw_likelihood_free(problem.likelihood);
  free(y);
  return 0;
}
