/* How observations turn a prior into a posterior: the surfaces of two Poisson rates, under uniform
 * and under exponential priors. Writes them to poisson_rates.svg, or to the file that is named. */
#include <math.h>
#include <stdio.h>

#include "common.h"

enum { GRID = 100, CELLS = GRID * GRID, SHADES = 10, SIDE = 200, PITCH = 236, PANELS = 4 };
static const double largest_rate = 5;

static const double counts[2][20] = {{2, 0, 1, 1, 0, 3, 1, 0, 2, 1, 0, 1, 2, 0, 1, 1, 0, 2, 1, 1},
                                     {4, 2, 3, 5, 1, 3, 2, 4, 3, 6, 2, 3, 1, 4, 3, 2, 5, 3, 2, 3}};

static mw_status log_likelihood(void *user, const double *rates, size_t n, double *lp, double *grad,
                                mw_call *call) {
  const size_t sizes[] = {*(const size_t *)user, 1};
  (void)grad, (void)call;
  *lp = 0;
  for (size_t i = 0; i < n; ++i) {
    const double *args[] = {counts[i], &rates[i]};
    *lp += mw_family_log_density("poisson", args, sizes, NULL, NULL);
  }
  return MW_OK;
}

struct prior {
  const char *name;
  const char *declarations;
  double decay; /* 0 is flat, and 1 is exponential(1) */
};

static mw_status log_prior(void *user, const double *rates, size_t n, double *lp, double *grad,
                           mw_call *call) {
  const struct prior *prior = user;
  (void)n, (void)grad, (void)call;
  *lp = -prior->decay * (rates[0] + rates[1]);
  return MW_OK;
}

static double rate_at(int cell) { return (cell + 0.5) * largest_rate / GRID; }

/* The density at the middle of each cell, as a share of the highest. */
static void evaluate(const mw_model *model, uint32_t flags, double *heights) {
  static double points[CELLS][2];
  for (int i = 0; i < CELLS; ++i) {
    points[i][0] = rate_at(i % GRID);
    points[i][1] = rate_at(i / GRID);
  }
  mw_error *err = NULL;
  mw_model_log_density(model, points[0], CELLS, MW_AT_DECLARED | flags, heights, NULL, &err);
  check(err);
  double highest = -INFINITY;
  for (int i = 0; i < CELLS; ++i) highest = fmax(highest, heights[i]);
  for (int i = 0; i < CELLS; ++i) heights[i] = exp(heights[i] - highest);
}

static void print_means(const char *prior, size_t seen, const double *heights) {
  double total = 0, first = 0, second = 0;
  for (int i = 0; i < CELLS; ++i) {
    total += heights[i];
    first += heights[i] * rate_at(i % GRID);
    second += heights[i] * rate_at(i / GRID);
  }
  printf("%-11s %12zu %7.3f %7.3f\n", prior, seen, first / total, second / total);
}

/* Layers of the same pale ink, each over the cells that reach its level. */
static void draw(FILE *svg, const double *heights) {
  const int size = SIDE / GRID;
  for (int shade = 0; shade < SHADES; ++shade) {
    const double level = (shade + 0.25) / SHADES;
    fputs("<path fill='#0072b2' opacity='.13' d='", svg);
    for (int row = 0; row < GRID; ++row) {
      for (int end = 0; end < GRID; ++end) {
        const int start = end;
        while (end < GRID && heights[row * GRID + end] >= level) ++end;
        if (end == start) continue;
        fprintf(svg, "M%d %dH%dv-%dH%dz", start * size, SIDE - row * size, end * size, size,
                start * size);
      }
    }
    fputs("'/>\n", svg);
  }
  fprintf(svg, "<rect width='%d' height='%d' fill='none' stroke='#999'/>\n", SIDE, SIDE);
  for (int tick = 0; tick <= largest_rate; ++tick) {
    const double at = tick * SIDE / largest_rate;
    fprintf(svg, "<text x='%g' y='%d'>%d</text><text x='-10' y='%g'>%d</text>\n", at, SIDE + 16,
            tick, SIDE - at + 4, tick);
  }
  fprintf(svg, "<text x='%d' y='%d'>first rate</text>\n", SIDE / 2, SIDE + 34);
}

int main(int argc, char **argv) {
  struct prior priors[] = {{"uniform", "vector<lower=0, upper=5>[2] rates;", 0},
                           {"exponential", "vector<lower=0>[2] rates;", 1}};
  const size_t stages[PANELS] = {0, 1, 5, 20};
  static double heights[CELLS];

  const char *path = argc > 1 ? argv[1] : "poisson_rates.svg";
  FILE *svg = fopen(path, "w");
  if (svg == NULL) return perror(path), 1;
  fputs(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 980 560' font-family='sans-serif' "
      "font-size='12' text-anchor='middle'><rect width='980' height='560' fill='white'/>\n",
      svg);
  puts("prior       observations   means of the rates, within the picture");

  for (int row = 0; row < 2; ++row) {
    size_t seen = 0;
    mw_error *err = NULL;
    mw_model *model =
        mw_model_from_callback(priors[row].declarations, log_likelihood, &seen, 0, &err);
    mw_model_set_prior(model, log_prior, &priors[row], 0, &err);
    check(err);
    for (int panel = 0; panel < PANELS; ++panel) {
      seen = stages[panel];
      evaluate(model, seen == 0 ? MW_PRIOR_ONLY : 0, heights);
      print_means(priors[row].name, seen, heights);

      fprintf(svg, "<g transform='translate(%d %d)'><text x='%d' y='-10' font-weight='bold'>",
              52 + panel * PITCH, 34 + row * 276, SIDE / 2);
      if (seen == 0) {
        fprintf(svg, "%s prior</text>\n", priors[row].name);
        fprintf(svg, "<text transform='rotate(-90)' x='%d' y='-28'>second rate</text>\n",
                -SIDE / 2);
      } else {
        fprintf(svg, "after %zu observation%s</text>\n", seen, seen == 1 ? "" : "s");
      }
      draw(svg, heights);
      fputs("</g>\n", svg);
    }
    mw_model_free(model);
  }
  fputs("</svg>\n", svg);
  if (ferror(svg) | fclose(svg)) return perror(path), 1;
  return 0;
}
