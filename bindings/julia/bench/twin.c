/* The C side of compare.jl: the same models, with no Julia in the run. */
#include <math.h>
#include <mixwell.h>

enum { kSchools = 8 };
static const double effect[kSchools] = {28, 8, -3, 7, -1, 1, 18, 12};
static const double spread[kSchools] = {15, 10, 16, 11, 9, 11, 10, 18};

static mw_status schools(void *user, const double *x, size_t n, double *lp, double *grad,
                         mw_call *call) {
  const double mu = x[0], tau = x[1];
  double sum = -mu * mu / 50 - log1p(tau * tau / 25);
  double by_mu = -mu / 25, by_tau = -2 * tau / (25 + tau * tau);
  (void)user, (void)n, (void)call;
  for (int j = 0; j < kSchools; ++j) {
    const double z = x[2 + j], residual = (effect[j] - mu - tau * z) / spread[j];
    const double slope = residual / spread[j];
    sum -= (z * z + residual * residual) / 2;
    by_mu += slope;
    by_tau += slope * z;
    if (grad) grad[2 + j] = slope * tau - z;
  }
  if (grad) grad[0] = by_mu, grad[1] = by_tau;
  *lp = sum;
  return MW_OK;
}

static mw_status sunspots(void *likelihood, const double *x, size_t n, double *lp, double *grad,
                          mw_call *call) {
  const double rate = 1 / x[1];
  const double *args[] = {&x[0], &rate};
  (void)n, (void)grad, (void)call;
  *lp = mw_likelihood_evaluate(likelihood, args, NULL, NULL, NULL);
  return MW_OK;
}

/* Samples, frees the model, and returns the last lp__, which shows that the runs are the same. */
static double run(mw_model *model, int64_t threads, size_t count) {
  mw_error *err = NULL;
  mw_options *options = mw_options_new(&err);
  mw_options_set_int(options, "seed", 1, &err);
  mw_options_set_int(options, "threads", threads, &err);
  mw_sampler *sampler = mw_sampler_new(model, options, &err);
  mw_draws *draws = mw_sampler_pull(sampler, count, &err);
  const double *lps = mw_draws_values(draws, "lp__", &err);
  const double last = err ? NAN : lps[count * mw_draws_chains(draws) - 1];
  mw_draws_free(draws);
  mw_sampler_free(sampler);
  mw_options_free(options);
  mw_model_free(model);
  mw_error_free(err);
  return last;
}

double run_text(const char *text, const char *data_file, int64_t threads, size_t count) {
  mw_data *data = mw_data_new(NULL);
  mw_data_read_file(data, data_file, NULL);
  mw_model *model = mw_model_from_text(text, data, NULL);
  mw_data_free(data);
  return run(model, threads, count);
}

double run_schools(const char *declarations, int64_t threads, size_t count) {
  const uint32_t flags = MW_HAS_GRADIENT | MW_THREAD_SAFE;
  return run(mw_model_from_callback(declarations, schools, NULL, flags, NULL), threads, count);
}

double run_sunspots(const char *declarations, const double *y, size_t n, size_t count) {
  mw_likelihood *likelihood = mw_likelihood_new("gamma", "y", y, n, NULL, NULL, NULL);
  const double last =
      run(mw_model_from_callback(declarations, sunspots, likelihood, 0, NULL), 1, count);
  mw_likelihood_free(likelihood);
  return last;
}
