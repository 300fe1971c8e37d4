/* Log-likelihoods and their gradients as one would write them by hand, to time Mixwell against. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  size_t n;
  const double* y;
  const double* log_y;
  const double* log_complement; /* log(1 - y) */
  const double* trials;
} plain_data;

/* Takes the free arguments and stores their partials as mw_likelihood_evaluate does. Leaves out the
 * terms that depend only on the data, and checks nothing. */
typedef double plain_loop(const plain_data* data, const double* const* args,
                          double* const* partials);

plain_loop plain_normal, plain_lognormal, plain_student_t, plain_cauchy, plain_double_exponential,
    plain_logistic, plain_gumbel, plain_exponential, plain_gamma, plain_inv_gamma, plain_chi_square,
    plain_weibull, plain_pareto, plain_beta, plain_uniform, plain_bernoulli, plain_bernoulli_logit,
    plain_binomial, plain_binomial_logit, plain_beta_binomial, plain_poisson, plain_poisson_log,
    plain_neg_binomial, plain_neg_binomial_2, plain_neg_binomial_2_log, plain_normal_mixture;

#ifdef __cplusplus
}
#endif
