#include "likelihoods_plain.h"

#include <math.h>

/* libm has none. */
static double digamma(double x) {
  double steps = 0;
  while (x < 6) steps += 1 / x++;
  const double w = 1 / x, w2 = w * w;
  return log(x) - steps - w / 2 - w2 * (1.0 / 12 - w2 * (1.0 / 120 - w2 * (1.0 / 252 - w2 / 240)));
}

/* Returns log(1 + exp(x)), and stores its derivative. */
static double softplus(double x, double* slope) {
  const double decay = exp(-fabs(x));
  const double numerators[] = {decay, 1}; /* a branch here would be mispredicted */
  *slope = numerators[x > 0] / (1 + decay);
  return (x + fabs(x)) / 2 + log1p(decay);
}

static double normal_by_scale(size_t n, const double* y, const double* const* args,
                              double* const* partials) {
  const double mu = *args[0];
  double lp = 0, by_mu = 0;
  for (size_t i = 0; i < n; ++i) {
    const double inverse = 1 / args[1][i], z = (y[i] - mu) * inverse;
    lp -= z * z / 2 + log(args[1][i]);
    by_mu += z * inverse;
    partials[1][i] = (z * z - 1) * inverse;
  }
  *partials[0] = by_mu;
  return lp;
}

double plain_normal(const plain_data* d, const double* const* args, double* const* partials) {
  return normal_by_scale(d->n, d->y, args, partials);
}

double plain_lognormal(const plain_data* d, const double* const* args, double* const* partials) {
  return normal_by_scale(d->n, d->log_y, args, partials);
}

double plain_student_t(const plain_data* d, const double* const* args, double* const* partials) {
  const double nu = *args[0], inverse = 1 / *args[2], inverse_nu = 1 / nu;
  double lp = 0, shares = 0;
  for (size_t i = 0; i < d->n; ++i) {
    const double z = (d->y[i] - args[1][i]) * inverse, w = z * z * inverse_nu;
    const double damping = 1 / (1 + w);
    lp += log1p(w);
    shares += w * damping;
    partials[1][i] = (1 + inverse_nu) * inverse * z * damping;
  }
  *partials[0] = (d->n * (digamma((nu + 1) / 2) - digamma(nu / 2) - inverse_nu) - lp +
                  (1 + inverse_nu) * shares) /
                 2;
  *partials[2] = ((nu + 1) * shares - d->n) * inverse;
  return d->n * (lgamma((nu + 1) / 2) - lgamma(nu / 2) + log(inverse * sqrt(inverse_nu))) -
         (nu + 1) / 2 * lp;
}

/* The loop for a location that varies. `standard` returns the log density of z, and stores minus
 * its derivative. */
static inline double by_location(const plain_data* d, const double* const* args,
                                 double* const* partials, double standard(double z, double* pull)) {
  const double inverse = 1 / *args[1];
  double lp = 0, by_scale = 0, pull = 0;
  for (size_t i = 0; i < d->n; ++i) {
    const double z = (d->y[i] - args[0][i]) * inverse;
    lp += standard(z, &pull);
    by_scale += pull * z;
    partials[0][i] = pull * inverse;
  }
  *partials[1] = (by_scale - d->n) * inverse;
  return lp + d->n * log(inverse);
}

static double standard_cauchy(double z, double* pull) {
  *pull = 2 * z / (1 + z * z);
  return -log1p(z * z);
}

double plain_cauchy(const plain_data* d, const double* const* args, double* const* partials) {
  return by_location(d, args, partials, standard_cauchy);
}

static double standard_logistic(double z, double* pull) {
  const double decay = exp(-fabs(z));
  *pull = copysign((1 - decay) / (1 + decay), z);
  return -fabs(z) - 2 * log1p(decay);
}

double plain_logistic(const plain_data* d, const double* const* args, double* const* partials) {
  return by_location(d, args, partials, standard_logistic);
}

static double standard_gumbel(double z, double* pull) {
  const double decay = exp(-z);
  *pull = 1 - decay;
  return -z - decay;
}

double plain_gumbel(const plain_data* d, const double* const* args, double* const* partials) {
  return by_location(d, args, partials, standard_gumbel);
}

double plain_double_exponential(const plain_data* d, const double* const* args,
                                double* const* partials) {
  const double mu = *args[0];
  double lp = 0, by_mu = 0;
  for (size_t i = 0; i < d->n; ++i) {
    const double inverse = 1 / args[1][i], distance = fabs(d->y[i] - mu) * inverse;
    lp -= distance + log(args[1][i]);
    by_mu += copysign(inverse, d->y[i] - mu);
    partials[1][i] = (distance - 1) * inverse;
  }
  *partials[0] = by_mu;
  return lp;
}

double plain_exponential(const plain_data* d, const double* const* args, double* const* partials) {
  double lp = 0;
  for (size_t i = 0; i < d->n; ++i) {
    lp += log(args[0][i]) - args[0][i] * d->y[i];
    partials[0][i] = 1 / args[0][i] - d->y[i];
  }
  return lp;
}

/* The inverse gamma differs only in taking 1 / y. */
static inline double gamma_by_rate(const plain_data* d, const double* const* args,
                                   double* const* partials, int inverted) {
  const double alpha = *args[0];
  double logs = 0, products = 0;
  for (size_t i = 0; i < d->n; ++i) {
    const double beta = args[1][i], x = inverted ? 1 / d->y[i] : d->y[i];
    logs += log(beta) + (inverted ? -d->log_y[i] : d->log_y[i]);
    products += beta * x;
    partials[1][i] = alpha / beta - x;
  }
  *partials[0] = logs - d->n * digamma(alpha);
  return alpha * logs - products - d->n * lgamma(alpha);
}

double plain_gamma(const plain_data* d, const double* const* args, double* const* partials) {
  return gamma_by_rate(d, args, partials, 0);
}

double plain_inv_gamma(const plain_data* d, const double* const* args, double* const* partials) {
  return gamma_by_rate(d, args, partials, 1);
}

double plain_chi_square(const plain_data* d, const double* const* args, double* const* partials) {
  double lp = 0;
  for (size_t i = 0; i < d->n; ++i) {
    const double half = args[0][i] / 2, log_half_y = d->log_y[i] - log(2);
    lp += half * log_half_y - lgamma(half);
    partials[0][i] = (log_half_y - digamma(half)) / 2;
  }
  return lp;
}

double plain_weibull(const plain_data* d, const double* const* args, double* const* partials) {
  const double alpha = *args[0];
  double lp = 0, by_alpha = 0;
  for (size_t i = 0; i < d->n; ++i) {
    const double log_scaled = d->log_y[i] - log(args[1][i]), power = exp(alpha * log_scaled);
    lp += alpha * log_scaled - power;
    by_alpha += log_scaled * (1 - power);
    partials[1][i] = alpha * (power - 1) / args[1][i];
  }
  *partials[0] = by_alpha + d->n / alpha;
  return lp + d->n * log(alpha);
}

double plain_pareto(const plain_data* d, const double* const* args, double* const* partials) {
  const double y_min = *args[0], log_min = log(y_min);
  double lp = 0, shapes = 0;
  for (size_t i = 0; i < d->n; ++i) {
    const double alpha = args[1][i], log_scaled = d->log_y[i] - log_min;
    if (d->y[i] < y_min) return -INFINITY;
    lp += log(alpha) - alpha * log_scaled;
    shapes += alpha;
    partials[1][i] = 1 / alpha - log_scaled;
  }
  *partials[0] = shapes / y_min;
  return lp;
}

double plain_beta(const plain_data* d, const double* const* args, double* const* partials) {
  const double beta = *args[1];
  double lp = 0, by_beta = 0;
  for (size_t i = 0; i < d->n; ++i) {
    const double alpha = args[0][i], of_total = digamma(alpha + beta);
    lp += lgamma(alpha + beta) - lgamma(alpha) + alpha * d->log_y[i] + beta * d->log_complement[i];
    by_beta += of_total + d->log_complement[i];
    partials[0][i] = of_total - digamma(alpha) + d->log_y[i];
  }
  *partials[1] = by_beta - d->n * digamma(beta);
  return lp - d->n * lgamma(beta);
}

double plain_uniform(const plain_data* d, const double* const* args, double* const* partials) {
  const double alpha = *args[0];
  double lp = 0, by_alpha = 0;
  for (size_t i = 0; i < d->n; ++i) {
    if (d->y[i] < alpha || d->y[i] > args[1][i]) return -INFINITY;
    const double width = args[1][i] - alpha, height = 1 / width;
    lp -= log(width);
    by_alpha += height;
    partials[1][i] = -height;
  }
  *partials[0] = by_alpha;
  return lp;
}

double plain_bernoulli(const plain_data* d, const double* const* args, double* const* partials) {
  double lp = 0;
  for (size_t i = 0; i < d->n; ++i) {
    const double signed_chance = args[0][i] + (d->y[i] - 1);
    lp += log(fabs(signed_chance));
    partials[0][i] = 1 / signed_chance;
  }
  return lp;
}

double plain_bernoulli_logit(const plain_data* d, const double* const* args,
                             double* const* partials) {
  double lp = 0, chance = 0;
  for (size_t i = 0; i < d->n; ++i) {
    lp += d->y[i] * args[0][i] - softplus(args[0][i], &chance);
    partials[0][i] = d->y[i] - chance;
  }
  return lp;
}

double plain_binomial(const plain_data* d, const double* const* args, double* const* partials) {
  double lp = 0;
  for (size_t i = 0; i < d->n; ++i) {
    const double theta = args[0][i], failures = d->trials[i] - d->y[i];
    lp += d->y[i] * log(theta) + failures * log(1 - theta);
    partials[0][i] = d->y[i] / theta - failures / (1 - theta);
  }
  return lp;
}

double plain_binomial_logit(const plain_data* d, const double* const* args,
                            double* const* partials) {
  double lp = 0, chance = 0;
  for (size_t i = 0; i < d->n; ++i) {
    lp += d->y[i] * args[0][i] - d->trials[i] * softplus(args[0][i], &chance);
    partials[0][i] = d->y[i] - d->trials[i] * chance;
  }
  return lp;
}

double plain_beta_binomial(const plain_data* d, const double* const* args,
                           double* const* partials) {
  const double beta = *args[1];
  double lp = 0, by_beta = 0;
  for (size_t i = 0; i < d->n; ++i) {
    const double alpha = args[0][i], prior = alpha + beta, total = d->trials[i] + prior;
    const double first = d->y[i] + alpha, second = total - first;
    const double shared = digamma(prior) - digamma(total);
    lp += lgamma(first) + lgamma(second) - lgamma(total) + lgamma(prior) - lgamma(alpha);
    by_beta += digamma(second) + shared;
    partials[0][i] = digamma(first) - digamma(alpha) + shared;
  }
  *partials[1] = by_beta - d->n * digamma(beta);
  return lp - d->n * lgamma(beta);
}

double plain_poisson(const plain_data* d, const double* const* args, double* const* partials) {
  double lp = 0;
  for (size_t i = 0; i < d->n; ++i) {
    lp += d->y[i] * log(args[0][i]) - args[0][i];
    partials[0][i] = d->y[i] / args[0][i] - 1;
  }
  return lp;
}

double plain_poisson_log(const plain_data* d, const double* const* args, double* const* partials) {
  double lp = 0;
  for (size_t i = 0; i < d->n; ++i) {
    const double rate = exp(args[0][i]);
    lp += d->y[i] * args[0][i] - rate;
    partials[0][i] = d->y[i] - rate;
  }
  return lp;
}

double plain_neg_binomial(const plain_data* d, const double* const* args, double* const* partials) {
  const double alpha = *args[0];
  double lp = 0, by_alpha = 0;
  for (size_t i = 0; i < d->n; ++i) {
    const double beta = args[1][i], total = d->y[i] + alpha;
    const double log_beta = log(beta), log_next = log(1 + beta);
    lp += lgamma(total) + alpha * log_beta - total * log_next;
    by_alpha += digamma(total) + log_beta - log_next;
    partials[1][i] = alpha / beta - total / (1 + beta);
  }
  *partials[0] = by_alpha - d->n * digamma(alpha);
  return lp - d->n * lgamma(alpha);
}

static inline double neg_binomial_by_mean(const plain_data* d, const double* const* args,
                                          double* const* partials, int logged) {
  const double phi = *args[1], log_phi = log(phi);
  double lp = 0, by_phi = 0;
  for (size_t i = 0; i < d->n; ++i) {
    const double given = args[0][i], mu = logged ? exp(given) : given, total = d->y[i] + phi;
    const double log_sum = log(mu + phi), ratio = total / (mu + phi);
    lp += lgamma(total) + d->y[i] * (logged ? given : log(mu)) - total * log_sum;
    by_phi += digamma(total) - log_sum - ratio;
    partials[0][i] = logged ? d->y[i] - mu * ratio : d->y[i] / mu - ratio;
  }
  *partials[1] = by_phi + d->n * (log_phi + 1 - digamma(phi));
  return lp + d->n * (phi * log_phi - lgamma(phi));
}

double plain_neg_binomial_2(const plain_data* d, const double* const* args,
                            double* const* partials) {
  return neg_binomial_by_mean(d, args, partials, 0);
}

double plain_neg_binomial_2_log(const plain_data* d, const double* const* args,
                                double* const* partials) {
  return neg_binomial_by_mean(d, args, partials, 1);
}

double plain_normal_mixture(const plain_data* d, const double* const* args,
                            double* const* partials) {
  double mu[2], inverse[2], offset[2], shares[2] = {0}, pulls[2] = {0}, squares[2] = {0}, lp = 0;
  for (int k = 0; k < 2; ++k) {
    mu[k] = *args[2 + 2 * k];
    inverse[k] = 1 / *args[3 + 2 * k];
    offset[k] = log(*args[k] * inverse[k]);
  }
  for (size_t i = 0; i < d->n; ++i) {
    const double z[] = {(d->y[i] - mu[0]) * inverse[0], (d->y[i] - mu[1]) * inverse[1]};
    const double first = offset[0] - z[0] * z[0] / 2, second = offset[1] - z[1] * z[1] / 2;
    double share[2];
    lp += first + softplus(second - first, &share[1]);
    share[0] = 1 - share[1];
    for (int k = 0; k < 2; ++k) {
      shares[k] += share[k];
      pulls[k] += share[k] * z[k];
      squares[k] += share[k] * z[k] * z[k];
    }
  }
  for (int k = 0; k < 2; ++k) {
    *partials[k] = shares[k] / *args[k];
    *partials[2 + 2 * k] = pulls[k] * inverse[k];
    *partials[3 + 2 * k] = (squares[k] - shares[k]) * inverse[k];
  }
  return lp;
}
