/* What the examples share: getting their data, and printing. */
#ifndef EXAMPLES_COMMON_H
#define EXAMPLES_COMMON_H

#include <mixwell.h>
#include <stddef.h>

/* Ends the program with the message, if there is an error. */
void check(mw_error *err);

/* The values of y from the command line's data source (FILE.json, FILE.csv with a column y, or
 * y=FILE:COLUMN), or else `n` values from `simulate`. Updates n. The caller frees the result. */
double *observations(int argc, char **argv, size_t *n, double (*simulate)(mw_random *random));

/* A table of the variables, then the acceptance rate and any warnings. */
void print_summary(const char *title, const mw_draws *draws);

#endif
