/* The run that overhead.R makes from R, made from C. Prints the CPU seconds that it took.
 * Usage: twin MODEL.stan DATA.json DRAWS SEED */
#include <mixwell.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(int argc, char **argv) {
  static char text[1 << 16];
  FILE *file = argc == 5 ? fopen(argv[1], "r") : NULL;
  if (file == NULL || fread(text, 1, sizeof text - 1, file) == 0) return EXIT_FAILURE;
  fclose(file);
  mw_error *err = NULL;
  mw_data *data = mw_data_new(&err);
  mw_data_read_file(data, argv[2], &err);

  const clock_t start = clock();
  mw_model *model = mw_model_from_text(text, data, &err);
  mw_options *options = mw_options_new(&err);
  mw_options_set_int(options, "seed", strtoll(argv[4], NULL, 10), &err);
  mw_options_set_int(options, "threads", 1, &err);
  mw_sampler *sampler = mw_sampler_new(model, options, &err);
  mw_draws *draws = mw_sampler_pull(sampler, strtoull(argv[3], NULL, 10), &err);
  mw_draws_warning_count(draws);
  mw_draws_free(draws);
  mw_sampler_free(sampler);
  printf("%.6f\n", (double)(clock() - start) / CLOCKS_PER_SEC);

  const int failed = err != NULL;
  if (failed) fprintf(stderr, "%s\n", mw_error_message(err));
  mw_options_free(options);
  mw_model_free(model);
  mw_data_free(data);
  mw_error_free(err);
  return failed;
}
