#include "common.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check(mw_error *err) {
  if (err == NULL) return;
  fprintf(stderr, "%s\n", mw_error_message(err));
  exit(EXIT_FAILURE);
}

double *observations(int argc, char **argv, size_t *n, double (*simulate)(mw_random *random)) {
  mw_error *err = NULL;
  mw_data *data = mw_data_new(&err);
  mw_random *random = mw_random_new(1, 0, &err);
  const double *given = NULL;
  if (argc > 1) {
    mw_data_read_file(data, argv[1], &err);
    given = mw_data_values(data, "y", n, &err);
  }
  check(err);
  printf("%zu observations, %s\n", *n, argc > 1 ? argv[1] : "simulated");

  double *y = calloc(*n + 1, sizeof *y);
  if (y == NULL) exit(EXIT_FAILURE);
  for (size_t i = 0; i < *n; ++i) y[i] = given ? given[i] : simulate(random);
  mw_random_free(random);
  mw_data_free(data);
  return y;
}

void print_summary(const char *title, const mw_draws *draws) {
  static const char *const statistics[] = {"mean", "sd", "q5", "q95", "rhat", "ess_bulk"};
  const size_t count = sizeof statistics / sizeof *statistics;
  mw_error *err = NULL;

  printf("\n%s: %zu x %zu draws\n%-12s", title, mw_draws_chains(draws), mw_draws_count(draws), "");
  for (size_t k = 0; k < count; ++k) printf("%10s", statistics[k]);
  for (size_t i = 0; i < mw_draws_columns(draws); ++i) {
    const char *name = mw_draws_name(draws, i);
    if (strstr(name, "__") != NULL) continue; /* the sampler's own columns */
    printf("\n%-12s", name);
    for (size_t k = 0; k < count; ++k) {
      printf("%10.5g", mw_draws_statistic(draws, name, statistics[k], &err));
    }
  }
  printf("\nacceptance rate %.2f\n",
         mw_draws_diagnostic(draws, MW_ALL_CHAINS, "acceptance_rate", &err));
  for (size_t i = 0; i < mw_draws_warning_count(draws); ++i) {
    printf("warning: %s\n", mw_draws_warning(draws, i));
  }
  check(err);
}
