/* The entry points of .Call, each with its number of arguments. */
#ifndef MIXWELL_ENTRIES_H
#define MIXWELL_ENTRIES_H

#define ENTRIES(X)             \
  X(call_chain, 0)             \
  X(data_new, 2)               \
  X(data_read, 1)              \
  X(default_draws, 0)          \
  X(draws_autocorrelation, 3)  \
  X(draws_contents, 1)         \
  X(draws_count, 1)            \
  X(draws_diagnostic, 3)       \
  X(draws_empty, 0)            \
  X(draws_from_array, 3)       \
  X(draws_from_csv, 1)         \
  X(draws_join, 2)             \
  X(draws_load, 1)             \
  X(draws_report, 5)           \
  X(draws_save, 1)             \
  X(draws_select, 2)           \
  X(draws_select_chains, 2)    \
  X(draws_slice, 4)            \
  X(draws_summary, 2)          \
  X(draws_table, 2)            \
  X(draws_to_csv, 4)           \
  X(draws_undefined_reason, 2) \
  X(draws_unsaved, 1)          \
  X(draws_warmup, 2)           \
  X(draws_warnings, 1)         \
  X(family_arguments, 1)       \
  X(family_log_density, 3)     \
  X(family_names, 0)           \
  X(function_names, 0)         \
  X(function_signatures, 1)    \
  X(handle_is_alive, 1)        \
  X(handle_release, 1)         \
  X(library_version, 0)        \
  X(likelihood_evaluate, 3)    \
  X(likelihood_membership, 3)  \
  X(likelihood_mixture, 1)     \
  X(likelihood_new, 4)         \
  X(likelihood_pointwise, 2)   \
  X(likelihood_simulate, 3)    \
  X(loo_compare, 1)            \
  X(loo_estimate, 2)           \
  X(loo_new, 2)                \
  X(loo_pointwise, 2)          \
  X(loo_warning, 1)            \
  X(model_add_gibbs, 3)        \
  X(model_add_proposal, 3)     \
  X(model_approximate, 5)      \
  X(model_constrain, 2)        \
  X(model_derive, 3)           \
  X(model_describe, 1)         \
  X(model_from_callback, 3)    \
  X(model_from_program, 3)     \
  X(model_log_density, 6)      \
  X(model_set_derived, 3)      \
  X(model_set_prior, 2)        \
  X(model_unconstrain, 2)      \
  X(option_describe, 2)        \
  X(option_keys, 0)            \
  X(options_new, 1)            \
  X(options_set_init, 4)       \
  X(program_new, 2)            \
  X(program_set_function, 4)   \
  X(random_draw, 4)            \
  X(random_inverse, 6)         \
  X(random_new, 1)             \
  X(random_rejection, 5)       \
  X(sampler_ask, 3)            \
  X(sampler_cancel, 1)         \
  X(sampler_describe, 1)       \
  X(sampler_inverse_metric, 3) \
  X(sampler_new, 3)            \
  X(sampler_pull, 4)           \
  X(sampler_pull_until, 4)     \
  X(sampler_ready, 1)          \
  X(sampler_save, 1)           \
  X(sampler_statistic, 2)      \
  X(sampler_tell, 5)           \
  X(sampler_warm_start, 1)     \
  X(sampler_warm_up, 4)        \
  X(statistic_names, 0)

#define TAKES_0 void
#define TAKES_1 SEXP
#define TAKES_2 TAKES_1, SEXP
#define TAKES_3 TAKES_2, SEXP
#define TAKES_4 TAKES_3, SEXP
#define TAKES_5 TAKES_4, SEXP
#define TAKES_6 TAKES_5, SEXP
#define DECLARE_ENTRY(name, count) SEXP name(TAKES_##count);
ENTRIES(DECLARE_ENTRY)

#endif
