/* When did the rate of simulated yearly counts change? The two rates get conjugate Gibbs draws, and
 * the integer gets the default update. */
#include <math.h>

#include "common.h"

enum { YEARS = 100 };

/* total[k] is the number of events in the first k years. The rates have exponential(1) priors, so
 * given the year each has a gamma distribution. */
static void conditionals(const double *total, double year, double *shapes, double *rates) {
  shapes[0] = 1 + total[(int)year];
  shapes[1] = 1 + total[YEARS] - total[(int)year];
  rates[0] = 1 + year;
  rates[1] = 1 + YEARS - year;
}

static mw_status log_density(void *user, const double *x, size_t n, double *lp, double *grad,
                             mw_call *call) {
  double shapes[2], rates[2];
  (void)n, (void)grad, (void)call;
  conditionals(user, x[0], shapes, rates);
  *lp = 0;
  for (int k = 0; k < 2; ++k) *lp += (shapes[k] - 1) * log(x[1 + k]) - rates[k] * x[1 + k];
  return MW_OK;
}

static mw_status draw_rates(void *user, const double *x, size_t n, double *out, size_t m,
                            mw_call *call) {
  double shapes[2], rates[2];
  const double *args[] = {shapes, rates};
  const size_t sizes[] = {2, 2};
  (void)n;
  conditionals(user, x[0], shapes, rates);
  mw_random_draw(mw_call_random(call), "gamma", args, sizes, out, m, NULL);
  return MW_OK;
}

int main(void) {
  mw_error *err = NULL;
  mw_random *random = mw_random_new(1, 0, &err);
  double total[YEARS + 1] = {0};
  for (int year = 1; year <= YEARS; ++year) {
    const double rate = year <= 40 ? 3 : 1;
    const double *args[] = {&rate};
    mw_random_draw(random, "poisson", args, NULL, &total[year], 1, &err);
    total[year] += total[year - 1];
  }

  mw_model *model = mw_model_from_callback("int<lower=1, upper=99> year; vector<lower=0>[2] rate;",
                                           log_density, total, 0, &err);
  mw_model_add_gibbs(model, "rate", draw_rates, total, 0, &err);
  mw_options *options = mw_options_new(&err);
  mw_options_set_int(options, "seed", 1, &err);
  mw_sampler *sampler = mw_sampler_new(model, options, &err);
  mw_draws *draws = mw_sampler_pull(sampler, 1000, &err);
  check(err);
  print_summary("A rate of 3 that falls to 1 after year 40", draws);

  mw_draws_free(draws);
  mw_sampler_free(sampler);
  mw_options_free(options);
  mw_model_free(model);
  mw_random_free(random);
  return 0;
}
