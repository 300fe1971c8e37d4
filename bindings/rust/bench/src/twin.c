/* The benchmark's runs as a C program would make them. Each returns its last draw's last value. */
#include <math.h>
#include <mixwell.h>

enum { kSchools = 8 };

struct run {
  const char* declarations; /* or model text */
  const double* y;
  const double* sigma;
  size_t threads;
  size_t draws;
};

static mw_status normal(void* user, const double* x, size_t n, double* lp, double* grad,
                        mw_call* call) {
  const double z = (x[0] - 1) / x[1];
  (void)user, (void)n, (void)grad, (void)call;
  *lp = -0.5 * z * z - x[1];
  return MW_OK;
}

static mw_status schools(void* user, const double* x, size_t n, double* lp, double* grad,
                         mw_call* call) {
  const struct run* run = user;
  const double mu = x[0], tau = x[1], *eta = x + 2;
  double sum = -(mu * mu + tau * tau) / 50, by_mu = -mu / 25, by_tau = -tau / 25;
  (void)n, (void)call;
  for (int j = 0; j < kSchools; ++j) {
    const double z = (run->y[j] - mu - tau * eta[j]) / run->sigma[j], pull = z / run->sigma[j];
    sum -= 0.5 * (z * z + eta[j] * eta[j]);
    by_mu += pull;
    by_tau += pull * eta[j];
    grad[2 + j] = pull * tau - eta[j]; /* NUTS always wants the gradient */
  }
  grad[0] = by_mu;
  grad[1] = by_tau;
  *lp = sum;
  return MW_OK;
}

static mw_status prepared(void* likelihood, const double* x, size_t n, double* lp, double* grad,
                          mw_call* call) {
  const double* args[] = {&x[0], &x[1]};
  double* partials[] = {&grad[0], &grad[1]};
  (void)n, (void)call;
  *lp = mw_likelihood_evaluate(likelihood, args, NULL, partials, NULL);
  return MW_OK;
}

static double sample(mw_model* model, const struct run* run) {
  mw_options* options = mw_options_new(NULL);
  mw_options_set_int(options, "seed", 1, NULL);
  mw_options_set_int(options, "threads", (int64_t)run->threads, NULL);
  mw_sampler* sampler = mw_sampler_new(model, options, NULL);
  mw_draws* draws = mw_sampler_pull(sampler, run->draws, NULL);
  const size_t size = mw_draws_count(draws) * mw_draws_chains(draws) * mw_draws_columns(draws);
  const double last = size > 0 ? mw_draws_values(draws, NULL, NULL)[size - 1] : NAN;
  mw_draws_free(draws);
  mw_sampler_free(sampler);
  mw_options_free(options);
  mw_model_free(model);
  return last;
}

double twin_text(const struct run* run) {
  const size_t size = kSchools;
  mw_data* data = mw_data_new(NULL);
  mw_data_set(data, "y", run->y, &size, 1, NULL);
  mw_data_set(data, "sigma", run->sigma, &size, 1, NULL);
  mw_model* model = mw_model_from_text(run->declarations, data, NULL);
  mw_data_free(data);
  return sample(model, run);
}

double twin_normal(const struct run* run) {
  return sample(mw_model_from_callback(run->declarations, normal, NULL, MW_THREAD_SAFE, NULL), run);
}

double twin_schools(const struct run* run) {
  const uint32_t flags = MW_HAS_GRADIENT | MW_THREAD_SAFE;
  return sample(mw_model_from_callback(run->declarations, schools, (void*)run, flags, NULL), run);
}

double twin_prepared(const struct run* run) {
  const uint32_t flags = MW_HAS_GRADIENT | MW_THREAD_SAFE;
  mw_likelihood* likelihood = mw_likelihood_new("normal", "y", run->y, kSchools, NULL, NULL, NULL);
  const double last =
      sample(mw_model_from_callback(run->declarations, prepared, likelihood, flags, NULL), run);
  mw_likelihood_free(likelihood);
  return last;
}
