/* A mixture of two normals: by HMC with 3 leapfrog steps, and again with the defaults. */
#include <stdio.h>
#include <stdlib.h>

#include "common.h"

static const char declarations[] =
    "real<lower=0, upper=1> p; vector[2] centers; vector<lower=0, upper=100>[2] sds;";

static double simulate(mw_random *random) {
  const double z = mw_random_normal(random);
  return mw_random_uniform(random) < 0.375 ? 120 + 30 * z : 200 + 23 * z;
}

static mw_status log_likelihood(void *mixture, const double *x, size_t n, double *lp, double *grad,
                                mw_call *call) {
  const double q = 1 - x[0];
  const double *args[] = {&x[0], &q, &x[1], &x[3], &x[2], &x[4]};
  double by_q = 0;
  double *partials[] = {&grad[0], &by_q, &grad[1], &grad[3], &grad[2], &grad[4]};
  (void)n, (void)call;
  *lp = mw_likelihood_evaluate(mixture, args, NULL, partials, NULL);
  grad[0] -= by_q; /* both samplers here always want the gradient */
  return MW_OK;
}

/* centers ~ normal((120, 190), 10); p and the sds are uniform within their bounds. */
static mw_status log_prior(void *user, const double *x, size_t n, double *lp, double *grad,
                           mw_call *call) {
  const double means[] = {120, 190}, sd = 10;
  const double *args[] = {&x[1], means, &sd};
  const size_t sizes[] = {2, 2, 1};
  double *partials[] = {&grad[1], NULL, NULL};
  (void)user, (void)n, (void)call;
  *lp = mw_family_log_density("normal", args, sizes, partials, NULL);
  return MW_OK;
}

static void print_autocorrelation(const char *title, const mw_draws *draws) {
  double lags[6] = {0};
  mw_draws_autocorrelation(draws, "centers[1]", lags, 6, NULL);
  printf("autocorrelation of centers[1] %-16s", title);
  for (int lag = 1; lag < 6; ++lag) printf("%7.2f", lags[lag]);
  printf("\n");
}

/* Each point's probability of the first cluster, averaged over the draws. */
static void print_clusters(const mw_likelihood *mixture, const double *y, const mw_draws *draws) {
  const size_t n = mw_likelihood_size(mixture);
  const size_t count = mw_draws_count(draws) * mw_draws_chains(draws);
  const double *p = mw_draws_values(draws, "p", NULL); /* the other parameters' columns follow */
  double *mean = calloc(3 * n + 1, sizeof *mean);
  if (mean == NULL) exit(EXIT_FAILURE);
  double *membership = mean + n;
  for (const double *x = p; x < p + count; ++x) {
    const double q = 1 - *x;
    const double *args[] = {x, &q, x + count, x + 3 * count, x + 2 * count, x + 4 * count};
    mw_likelihood_membership(mixture, args, NULL, membership, NULL);
    for (size_t i = 0; i < n; ++i) mean[i] += membership[i] / (double)count;
  }
  printf("\neach point, and its probability of the first cluster");
  for (size_t i = 0; i < n; ++i) printf("%s%7.0f %.2f", i % 8 == 0 ? "\n" : "", y[i], mean[i]);
  printf("\n");
  free(mean);
}

int main(int argc, char **argv) {
  mw_error *err = NULL;
  size_t n = 300;
  double *y = observations(argc, argv, &n, simulate);

  mw_likelihood *normal = mw_likelihood_new("normal", "y", y, n, NULL, NULL, &err);
  const mw_likelihood *components[] = {normal, normal};
  mw_likelihood *mixture = mw_likelihood_mixture(components, 2, &err);
  const uint32_t flags = MW_HAS_GRADIENT | MW_THREAD_SAFE;
  mw_model *model = mw_model_from_callback(declarations, log_likelihood, mixture, flags, &err);
  mw_model_set_prior(model, log_prior, NULL, flags, &err);

  mw_options *options = mw_options_new(&err);
  mw_options_set_int(options, "seed", 1, &err);
  mw_sampler *nuts = mw_sampler_new(model, options, &err);
  mw_options_set_text(options, "sampler", "hmc", &err);
  mw_options_set_int(options, "leapfrog_steps", 3, &err);
  mw_sampler *hmc = mw_sampler_new(model, options, &err);

  mw_draws *first = mw_sampler_pull(hmc, 1000, &err);
  mw_draws *more = mw_sampler_pull(hmc, 4000, &err); /* no new warm-up */
  const mw_draws *portions[] = {first, more};
  mw_draws *all = mw_draws_join(portions, 2, &err);
  mw_draws *thinned = mw_draws_slice(all, 0, 5000, 10, &err);
  mw_draws *by_default = mw_sampler_pull(nuts, 1000, &err);
  check(err);

  print_summary("HMC, 3 leapfrog steps", first);
  print_summary("The same chains, continued", all);
  print_autocorrelation("at lags 1 to 5", all);
  print_autocorrelation("thinned by 10", thinned);
  print_clusters(mixture, y, all);
  print_summary("The defaults (NUTS)", by_default);

  mw_draws *results[] = {first, more, all, thinned, by_default};
  for (int i = 0; i < 5; ++i) mw_draws_free(results[i]);
  mw_sampler_free(hmc);
  mw_sampler_free(nuts);
  mw_options_free(options);
  mw_model_free(model);
  mw_likelihood_free(mixture);
  mw_likelihood_free(normal);
  free(y);
  return 0;
}
