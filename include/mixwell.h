/* Mixwell: Bayesian inference by MCMC. This header is the whole interface and its reference.
 *
 * A program describes a model, makes a sampler for it and pulls draws:
 *
 *   mw_error *err = NULL;
 *   mw_model *model = mw_model_from_callback("real mu; real<lower=0> sigma;", log_density, data,
 *                                            MW_HAS_GRADIENT, &err);
 *   mw_sampler *sampler = mw_sampler_new(model, NULL, &err);
 *   mw_draws *draws = mw_sampler_pull(sampler, 1000, &err);
 *   double mean = mw_draws_statistic(draws, "mu", "mean", &err);
 *
 * Errors.  A call that can fail takes `mw_error **err` last. On failure it stores an error there,
 *   returns NULL, 0 or NaN, and leaves its handles usable. When *err is already set it does nothing
 *   and returns the same, so one check serves a run of calls. Pass NULL to discard the error.
 * Handles.  Free each handle that a call returns with its own _free, in any order. Freeing NULL is
 *   safe, and a call without `err` answers NULL, 0 or NaN for a NULL handle. Inputs are copied.
 *   Returned strings and arrays belong to the handle that they came from.
 * Threads.  Any number of threads may use a handle at once through const pointers, except a
 *   sampler, which serves one call at a time. No thread that the library starts outlives the call.
 * Arrays.  The first index runs fastest. Indices in C count from 0; element names such as beta[1]
 *   and L[2,1] count from 1.
 * Reproducibility.  On one build, libm and instruction set, with pure callbacks, a chain's draws
 *   depend only on the model, the options, the seed and the chain's number: not on threads,
 *   portions, ask-and-tell, checkpoints or other chains. The one exception is the option
 *   "pool_warmup".
 */
#ifndef MIXWELL_H
#define MIXWELL_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(MIXWELL_BUILDING)
#define MW_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MW_API __attribute__((visibility("default")))
#else
#define MW_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mw_bytes mw_bytes;
typedef struct mw_call mw_call;
typedef struct mw_data mw_data;
typedef struct mw_draws mw_draws;
typedef struct mw_error mw_error;
typedef struct mw_likelihood mw_likelihood;
typedef struct mw_loo mw_loo;
typedef struct mw_model mw_model;
typedef struct mw_options mw_options;
typedef struct mw_program mw_program;
typedef struct mw_random mw_random;
typedef struct mw_sampler mw_sampler;

/* ---- Errors ---------------------------------------------------------------------------------- */

#define MW_ERROR_ARGUMENT 1    /* a NULL, a wrong size, an unknown name or a value out of range */
#define MW_ERROR_DECLARATION 2 /* a declaration string that cannot be read */
#define MW_ERROR_OPTION 3      /* an unknown option, a bad value, or options that conflict */
#define MW_ERROR_DATA 4        /* data that cannot be read, or that a model cannot take */
#define MW_ERROR_START 5       /* no starting point with a finite log density */
#define MW_ERROR_DENSITY 6     /* a log density of +inf, or a callback that broke its contract */
#define MW_ERROR_IMPROPER 7    /* a posterior whose density does not fall off */
#define MW_ERROR_BYTES 8       /* saved bytes that are damaged, or of another kind or model */
#define MW_ERROR_STATE 9       /* a call out of order, or made from the sampler's own callback */
#define MW_ERROR_MEMORY 10     /* more memory than the system would give */
#define MW_ERROR_SYSTEM 11     /* anything else, such as a C++ exception from a callback */
#define MW_ERROR_PROGRAM 12    /* model text that is wrong or unsupported, with its place */
#define MW_ERROR_FILE 13       /* a file that cannot be read */

MW_API int32_t mw_error_code(const mw_error *error);
/* Names the cause and, where there is one, the cure. */
MW_API const char *mw_error_message(const mw_error *error);
MW_API void mw_error_free(mw_error *error);
/* A code's name in lower case, such as "argument" (NULL for an unknown code). */
MW_API const char *mw_error_name(int32_t code);

/* ---- The library ----------------------------------------------------------------------------- */

/* "major.minor.patch" */
MW_API const char *mw_version(void);

/* "sse2", "avx2", "avx512" or "neon": the widest that this processor runs, unless the environment
 * variable MIXWELL_ISA names another. Naming one that it cannot run is an error. */
MW_API const char *mw_instruction_set(mw_error **err);

/* Text in UTF-8, or saved state: a checkpoint, a warm start or draws, with a format version and a
 * checksum. There is no NUL at the end. */
MW_API const uint8_t *mw_bytes_data(const mw_bytes *bytes);
MW_API size_t mw_bytes_size(const mw_bytes *bytes);
MW_API void mw_bytes_free(mw_bytes *bytes);

/* ---- Callbacks ------------------------------------------------------------------------------- */

typedef int32_t mw_status;
#define MW_OK 0
#define MW_REJECT 1 /* the density is zero here */
#define MW_ABORT 2  /* end this pull; the next one makes the same call again */

/* Stores the log density at x in *lp, up to a constant. x holds the n declared values in order,
 * strictly inside their constraints. Unless grad is NULL, stores the gradient with respect to x
 * there; grad arrives zeroed. Mixwell applies the transforms and their Jacobians.
 * -inf is a rejection. NaN in *lp or grad is a rejection with a warning. +inf is an error. */
typedef mw_status (*mw_log_density_fn)(void *user, const double *x, size_t n, double *lp,
                                       double *grad, mw_call *call);

/* The same for `count` points at once, which follow one another in x, as their gradients do in
 * grads. A log density of -inf rejects one point, and MW_REJECT all of them. The call's chain is 0.
 */
typedef mw_status (*mw_batch_fn)(void *user, const double *x, size_t n, size_t count, double *lps,
                                 double *grads, mw_call *call);

/* Stores the m derived or predictive values of the draw x in out. MW_REJECT makes them all NaN. */
typedef mw_status (*mw_derived_fn)(void *user, const double *x, size_t n, double *out, size_t m,
                                   mw_call *call);

/* Proposes a move from x. `proposal` arrives as a copy of x and *log_ratio as 0. For a proposal
 * that is not symmetric, store log q(x | proposal) - log q(proposal | x) in *log_ratio. A proposal
 * outside the declared constraints is rejected, as is one that returns MW_REJECT. */
typedef mw_status (*mw_proposal_fn)(void *user, const double *x, size_t n, double *proposal,
                                    double *log_ratio, mw_call *call);

/* Draws a block's m values from their distribution given the rest of x, and stores them in out,
 * which arrives holding the current ones. They are in the order in which the block names them.
 * MW_REJECT leaves them as they are. A draw that breaks a constraint or has zero density is an
 * error. */
typedef mw_status (*mw_gibbs_fn)(void *user, const double *x, size_t n, double *out, size_t m,
                                 mw_call *call);

typedef void (*mw_release_fn)(void *user);

/* Calls task(context, i) once for each i below `count`, and returns when all have returned. Tasks
 * never wait for one another, so they may run on any threads or one by one. No call into the
 * library may move to another thread while inside a callback, as a fibre could. */
typedef void (*mw_task_fn)(void *context, size_t index);
typedef void (*mw_parallel_fn)(void *user, mw_task_fn task, void *context, size_t count);

/* The calling chain's index, from 0 to chains - 1. One chain never makes two calls at once, so the
 * index can choose scratch space. */
MW_API size_t mw_call_chain(const mw_call *call);
/* A stream for this call alone, fixed by the seed, the chain and the call's place in the run. It
 * lasts until the callback returns; do not free it. */
MW_API mw_random *mw_call_random(mw_call *call);
/* Says why the callback rejects or aborts. Errors and warnings quote it. */
MW_API void mw_call_set_message(mw_call *call, const char *message);

/* ---- Models ---------------------------------------------------------------------------------- */

#define MW_HAS_GRADIENT 1u /* the callback fills grad */
#define MW_THREAD_SAFE 2u  /* chains run on threads when all of a model's callbacks have this */

/* `declarations` is Stan's notation with numbers for sizes and bounds, such as
 *   "real mu; vector<lower=0>[3] tau; array[2] simplex[4] p; cholesky_factor_corr[3] L;"
 * The types are real, vector, row_vector and matrix (with lower, upper, offset and multiplier),
 * simplex, ordered, positive_ordered, sum_to_zero_vector, unit_vector, cholesky_factor_corr,
 * cholesky_factor_cov, corr_matrix and cov_matrix, and arrays of any of them. x holds every element
 * of each, the zeros of a Cholesky factor and both halves of a symmetric matrix included.
 * An `int` needs both bounds, within +-2147483647. It is a whole number in x, its place in grad is
 * ignored, and its unconstrained coordinate is the number itself.
 * With a NULL log_density the caller evaluates the model itself, through mw_sampler_ask. */
MW_API mw_model *mw_model_from_callback(const char *declarations, mw_log_density_fn log_density,
                                        void *user, uint32_t flags, mw_error **err);
/* The same for a vectorised log density. It gets the points of all the chains in one call, on the
 * calling thread, and the draws are those of mw_model_from_callback. */
MW_API mw_model *mw_model_from_batch(const char *declarations, mw_batch_fn log_densities,
                                     void *user, uint32_t flags, mw_error **err);
MW_API void mw_model_free(mw_model *model);

/* The setters affect samplers that are made afterwards. */

/* Adds a log prior to the model's log density, which is then the likelihood. The likelihood is not
 * called where the prior is zero, nor under the option "prior_only". */
MW_API void mw_model_set_prior(mw_model *model, mw_log_density_fn log_prior, void *user,
                               uint32_t flags, mw_error **err);
/* Adds the declared quantities to each draw. The declarations may also use `int`. */
MW_API void mw_model_set_derived(mw_model *model, const char *declarations, mw_derived_fn derive,
                                 void *user, uint32_t flags, mw_error **err);
/* Each adds a block: variables or elements, as in "z, mu[1]", or NULL for all, with an update of
 * their own. An iteration is then a sweep over these blocks in order, then over those of the option
 * "blocks", then over the remaining integers and reals with the default updates. A proposal may
 * change only its block's values; one for all of them is plain Metropolis-Hastings. A parameter in
 * several blocks is updated by each. Unknown names are an error here, at once. */
MW_API void mw_model_add_proposal(mw_model *model, const char *names, mw_proposal_fn propose,
                                  void *user, uint32_t flags, mw_error **err);
MW_API void mw_model_add_gibbs(mw_model *model, const char *names, mw_gibbs_fn draw, void *user,
                               uint32_t flags, mw_error **err);
/* For a language whose code must run on its own threads: the library starts none for this model,
 * and hands its work to `run` in rounds of at most about "progress_interval" seconds. */
MW_API void mw_model_set_parallel(mw_model *model, mw_parallel_fn run, void *user, mw_error **err);
/* Calls release(user) once the model and all its samplers are freed. If this call fails, it never
 * does. */
MW_API void mw_model_on_release(mw_model *model, mw_release_fn release, void *user, mw_error **err);

/* The number of declared values (a callback's n), and the name of each. */
MW_API size_t mw_model_size(const mw_model *model);
MW_API const char *mw_model_element(const mw_model *model, size_t index);
/* The number of unconstrained coordinates, which metrics are measured in. */
MW_API size_t mw_model_dimension(const mw_model *model);

/* ---- Evaluating a model ---------------------------------------------------------------------- */

/* A model's variables in the order of its draws' columns: parameters, then derived quantities. Each
 * has a name (NULL past the last), a role, and as many sizes as indices. */
#define MW_ROLE_PARAMETER 0
#define MW_ROLE_PARAMETER_INT 1
#define MW_ROLE_DERIVED 2
#define MW_ROLE_DERIVED_INT 3
MW_API const char *mw_model_variable(const mw_model *model, size_t index);
MW_API int32_t mw_model_variable_role(const mw_model *model, size_t index);
MW_API size_t mw_model_variable_rank(const mw_model *model, size_t index);
MW_API const size_t *mw_model_variable_sizes(const mw_model *model, size_t index);

#define MW_AT_DECLARED 1u /* points are declared values, and there is no Jacobian */
#define MW_NO_JACOBIAN 2u
#define MW_PRIOR_ONLY 4u /* the prior callback alone */

/* Stores the log density at `count` points, which follow one another, and unless `gradients` is
 * NULL its gradients. Without flags, points are unconstrained and the Jacobian is included. Where
 * the density is zero the result is -inf, with a gradient of NaN. NaN and +inf are stored as they
 * are, and MW_ABORT is an error. Every point gets the same random stream.
 * Calls to this and to mw_model_derive may overlap. They take turns unless all the callbacks are
 * MW_THREAD_SAFE, and mw_call_chain is the lowest index that no other such call is using. */
MW_API void mw_model_log_density(const mw_model *model, const double *points, size_t count,
                                 uint32_t flags, double *lps, double *gradients, mw_error **err);
/* Map `count` points between mw_model_dimension coordinates and mw_model_size declared values.
 * A point that rounds onto a bound or overflows gives NaN. A broken constraint is an error. */
MW_API void mw_model_constrain(const mw_model *model, const double *points, size_t count,
                               double *values, mw_error **err);
MW_API void mw_model_unconstrain(const mw_model *model, const double *values, size_t count,
                                 double *points, mw_error **err);
/* The model's derived quantities for existing draws, whose parameters are matched by name. The
 * result has the draws' sampler columns and parameters too. Random numbers depend only on the seed,
 * the chain's number and the draw's index. Values that were rounded for printing will do: the
 * callback sees a simplex that sums to 1 again, for example. */
MW_API mw_draws *mw_model_derive(const mw_model *model, const mw_draws *draws, int64_t seed,
                                 mw_error **err);

/* ---- Data ------------------------------------------------------------------------------------ */

/* Named arrays for model text. The declared type and shape decide how each is read, and names that
 * the model does not declare are ignored. Giving a name twice is an error if the model uses it. */
MW_API mw_data *mw_data_new(mw_error **err);
MW_API void mw_data_free(mw_data *data);
/* An array with `rank` sizes; rank 0 is a scalar. Integers are given as doubles. */
MW_API void mw_data_set(mw_data *data, const char *name, const double *values, const size_t *sizes,
                        size_t rank, mw_error **err);
/* CmdStan's JSON. */
MW_API void mw_data_read_json(mw_data *data, const char *text, size_t size, mw_error **err);
/* CSV, whose columns bind by their headers. */
MW_API void mw_data_read_csv(mw_data *data, const char *text, size_t size, mw_error **err);
/* Binds columns of CSV, by header or by number from 1, to one name: "4" or "height" makes a vector,
 * and "2,3,5" or "age,dose" a matrix. */
MW_API void mw_data_read_columns(mw_data *data, const char *name, const char *columns,
                                 const char *text, size_t size, mw_error **err);
/* Any of the three from a file: "FILE.json", "FILE.csv", "name=FILE:COLUMNS", or "name=FILE" for
 * all of its columns or for JSON that is one bare list. */
MW_API void mw_data_read_file(mw_data *data, const char *source, mw_error **err);
/* Each name as it was given (NULL past the last). */
MW_API const char *mw_data_name(const mw_data *data, size_t index);
/* A name's values, first index fastest, and their number; its sizes, and their number. */
MW_API const double *mw_data_values(const mw_data *data, const char *name, size_t *count,
                                    mw_error **err);
MW_API const size_t *mw_data_sizes(const mw_data *data, const char *name, size_t *rank,
                                   mw_error **err);

/* ---- Models as text -------------------------------------------------------------------------- */

/* A model from a program in the Stan language and its data (NULL for none). Transformed parameters
 * and generated quantities are its derived quantities. */
MW_API mw_model *mw_model_from_text(const char *text, const mw_data *data, mw_error **err);

/* The same in two steps, to read the text once for many data sets or to register callbacks. Errors
 * give `file_name`, which may be NULL, with the line and column. */
MW_API mw_program *mw_program_new(const char *text, const char *file_name, mw_error **err);
MW_API void mw_program_free(mw_program *program);
/* Of the options (or NULL) only "seed" is read, for random numbers in transformed data; else it is
 * 0. */
MW_API mw_model *mw_model_from_program(const mw_program *program, const mw_data *data,
                                       const mw_options *options, mw_error **err);

/* A function that the text declares without a body. Argument i of `count` has sizes[i] values at
 * args[i]. Stores the m values of the result in out. Unless `partials` or partials[i] is NULL,
 * stores there the m x sizes[i] derivatives of the result with respect to argument i; they arrive
 * zeroed. */
typedef mw_status (*mw_function_fn)(void *user, const double *const *args, const size_t *sizes,
                                    size_t count, double *out, size_t m, double *const *partials,
                                    mw_call *call);

/* Supplies such a function to models that are made afterwards. MW_HAS_GRADIENT says that it fills
 * `partials`; without it, a model whose density uses it has no gradient. `result_sizes` is NULL for
 * a scalar result, else its sizes as Stan expressions in the arguments, such as "size(times), 2".
 */
MW_API void mw_program_set_function(mw_program *program, const char *name, const char *result_sizes,
                                    mw_function_fn function, void *user, uint32_t flags,
                                    mw_error **err);

/* Receives each line that the text prints. Without it, print does nothing. */
typedef void (*mw_message_fn)(void *user, const char *message);
MW_API void mw_program_set_messages(mw_program *program, mw_message_fn receive, void *user,
                                    uint32_t flags, mw_error **err);
/* Calls release(user) once the program, its models and their samplers are all freed. */
MW_API void mw_program_on_release(mw_program *program, mw_release_fn release, void *user,
                                  mw_error **err);

/* The language's built-in functions: each name (NULL past the last), and its signatures as text. */
MW_API const char *mw_function_name(size_t index);
MW_API const char *mw_function_signatures(const char *name, mw_error **err);

/* ---- Options --------------------------------------------------------------------------------- */

/* Options have string keys; mw_option_key lists them. A switch is an int, 0 or 1. A number of one
 * type is taken for another where that is exact. */
MW_API mw_options *mw_options_new(mw_error **err);
MW_API void mw_options_free(mw_options *options);
MW_API void mw_options_set_int(mw_options *options, const char *key, int64_t value, mw_error **err);
MW_API void mw_options_set_real(mw_options *options, const char *key, double value, mw_error **err);
MW_API void mw_options_set_reals(mw_options *options, const char *key, const double *values,
                                 size_t count, mw_error **err);
MW_API void mw_options_set_text(mw_options *options, const char *key, const char *value,
                                mw_error **err);
MW_API void mw_options_set_bytes(mw_options *options, const char *key, const uint8_t *data,
                                 size_t size, mw_error **err);

#define MW_ALL_CHAINS ((size_t)-1)

/* Gives the starting values of a variable ("beta") or an element ("beta[2]") for the chain with
 * that index, or for MW_ALL_CHAINS. Later calls win. Values that are not given are searched for. */
MW_API void mw_options_set_init(mw_options *options, size_t chain, const char *name,
                                const double *values, size_t count, mw_error **err);

/* The table of options: each key (NULL past the last), and a key's "type", "default", "range",
 * "samplers" or "help" as text. */
MW_API const char *mw_option_key(size_t index);
MW_API const char *mw_option_describe(const char *key, const char *field, mw_error **err);

/* ---- Samplers -------------------------------------------------------------------------------- */

/* Checks the options (NULL for the defaults) against the model. Evaluates nothing yet. */
MW_API mw_sampler *mw_sampler_new(const mw_model *model, const mw_options *options, mw_error **err);
MW_API void mw_sampler_free(mw_sampler *sampler);

#define MW_DEFAULT_DRAWS 1000 /* of each chain, where a user names no number */

/* Returns the next `count` draws of each chain, after the start and warm-up if those are still to
 * do. Stopping early is not an error: the chains come back shorter and of equal length, with a
 * warning and mw_draws_stop_reason, and the sampler can go on or be saved. After an error the draws
 * made so far are still in the sampler: pull mw_sampler_ready of them. */
MW_API mw_draws *mw_sampler_pull(mw_sampler *sampler, size_t count, mw_error **err);

/* Pulls until lp__ and every kept variable have a bulk and a tail ESS of `ess` and an R-hat of
 * `rhat` or better, or each chain has `most` draws, or `seconds` have passed, of which warm-up may
 * take half; mw_draws_stop_reason says which. 0 means the levels at which warnings stop, 100,000
 * draws or a gigabyte of them, and no time limit. Cancelled or aborted, it returns no draws: they
 * and any warm-up stay in the sampler, for a pull, or for this call to go on as if unbroken. */
MW_API mw_draws *mw_sampler_pull_until(mw_sampler *sampler, double ess, double rhat, size_t most,
                                       double seconds, mw_error **err);

/* Optional: finds the starts, checks the gradient, and runs up to `iterations` more of warm-up. The
 * result has no draws, only the warnings so far and any kept warm-up. So 0 iterations tell of a
 * wrong gradient before any sampling. */
MW_API mw_draws *mw_sampler_warm_up(mw_sampler *sampler, size_t iterations, mw_error **err);

/* How many draws of each chain a pull would return without evaluating anything. */
MW_API size_t mw_sampler_ready(const mw_sampler *sampler);

/* Stops the running pull, or else the next, before its next evaluation. Safe from any thread, from
 * a callback and from a signal handler. */
MW_API void mw_sampler_cancel(mw_sampler *sampler);

#define MW_PHASE_START 0    /* done and total count chains */
#define MW_PHASE_WARMUP 1   /* iterations over all chains; an automatic total is an estimate */
#define MW_PHASE_SAMPLING 2 /* this pull's draws over all chains */

/* Runs on the pulling thread: first, every "progress_interval" seconds, and last. MW_ABORT cancels
 * what is left. It is not called under ask-and-tell, where the caller has the loop. */
typedef mw_status (*mw_progress_fn)(void *user, int32_t phase, uint64_t done, uint64_t total);
MW_API void mw_sampler_set_progress(mw_sampler *sampler, mw_progress_fn progress, void *user,
                                    mw_error **err);

/* Ask and tell, for a caller that evaluates the log density itself:
 *
 *   while ((waiting = mw_sampler_ask(sampler, 1000, chains, points, &err)) > 0) {
 *     ... evaluate the points in any way ...
 *     mw_sampler_tell(sampler, waiting, chains, lps, gradients, &err);
 *   }
 *   draws = mw_sampler_pull(sampler, 1000, &err);
 *
 * mw_sampler_ask returns how many chains wait on a point. That is 0 once each has `count` draws
 * ready, or if the run has stopped early, which the pull then reports. It stores their indices in
 * `chains` and their points, one after another, in `points`; leave room for every chain. A point is
 * asked again until it is told.
 *
 * mw_sampler_tell takes results for any of the waiting chains, in any order: what the log density
 * callback would have stored, with -inf to reject. `gradients` may be NULL without NUTS or HMC.
 *
 * Prior, proposal and derived callbacks run inside these two calls. Between them,
 * mw_sampler_warm_up with 0 iterations gives the warnings so far. */
MW_API size_t mw_sampler_ask(mw_sampler *sampler, size_t count, size_t *chains, double *points,
                             mw_error **err);
MW_API void mw_sampler_tell(mw_sampler *sampler, size_t count, const size_t *chains,
                            const double *lps, const double *gradients, mw_error **err);

/* What the options came to: "nuts", "hmc", "metropolis", "slice" or, for a sweep over blocks,
 * "blocks"; the chains; the seed, given or not. */
MW_API const char *mw_sampler_name(const mw_sampler *sampler);
MW_API size_t mw_sampler_chains(const mw_sampler *sampler);
MW_API int64_t mw_sampler_seed(const mw_sampler *sampler);

/* One chain's "evaluations" (all of them), "warmup_evaluations" (the start included),
 * "warmup_iterations", "warmed_up" (0 or 1), "step_size" or "metric_rank". */
MW_API double mw_sampler_statistic(const mw_sampler *sampler, size_t chain, const char *name,
                                   mw_error **err);
/* Stores a chain's inverse metric (under adaptive Metropolis, the covariance that it learned).
 * `count` is mw_model_dimension for the diagonal, or its square for the matrix. */
MW_API void mw_sampler_inverse_metric(const mw_sampler *sampler, size_t chain, double *out,
                                      size_t count, mw_error **err);

/* A checkpoint, between any two calls: options, chains, and draws not yet pulled. */
MW_API mw_bytes *mw_sampler_save(const mw_sampler *sampler, mw_error **err);
/* Goes on exactly as the saved sampler would have. The model must have the same declarations and
 * callbacks; Mixwell cannot see a callback's data, so for new data use a warm start. `options` (or
 * NULL) may change "threads" and "progress_interval", and must otherwise agree with the saved. */
MW_API mw_sampler *mw_sampler_load(const mw_model *model, const mw_options *options,
                                   const uint8_t *data, size_t size, mw_error **err);

/* The positions, metrics and step sizes after warm-up, for the option "warm_start". They are
 * matched by element name, so the next model may have new data, and more or fewer parameters. */
MW_API mw_bytes *mw_sampler_warm_start(const mw_sampler *sampler, mw_error **err);

/* ---- Approximations -------------------------------------------------------------------------- */

/* Each returns one chain of draws, with derived quantities and warnings. They take the options (or
 * NULL) that list their name. Without a gradient they use differences, which go to a vectorised
 * callback in batches. `progress` may be NULL; if it cancels, or a callback aborts, the result
 * has no draws. mw_call_chain is below the option "threads", which here is at most 4 by default. A
 * starting value's chain is the index of a path. */

/* One draw: the mode of the density over the declared values, found by L-BFGS. */
MW_API mw_draws *mw_model_optimize(const mw_model *model, const mw_options *options,
                                   mw_progress_fn progress, void *user, mw_error **err);
/* Draws from the normal distribution that matches the curvature at the unconstrained mode. It has
 * the diagnostics "pareto_k" and "log_evidence"; for the latter, callbacks must keep their
 * constants. */
MW_API mw_draws *mw_model_laplace(const mw_model *model, size_t count, const mw_options *options,
                                  mw_progress_fn progress, void *user, mw_error **err);
/* Variational draws by Pathfinder, with the diagnostic "pareto_k". */
MW_API mw_draws *mw_model_pathfinder(const mw_model *model, size_t count, const mw_options *options,
                                     mw_progress_fn progress, void *user, mw_error **err);

/* ---- Draws ----------------------------------------------------------------------------------- */

/* Draws are equal-length chains of named columns, and never change. The sampler's own columns come
 * first, and their names end in two underscores:
 *   all          lp__, accept_stat__
 *   NUTS         stepsize__, treedepth__, n_leapfrog__, divergent__, energy__
 *   HMC          stepsize__, n_leapfrog__, divergent__, energy__
 *   Metropolis   accepted__; with "record_proposals", mu.proposal__ and so on for each element
 *   blocks       if any is NUTS or HMC, its columns other than energy__
 * Under thinning, divergent__ is 1 if any iteration since the previous draw diverged. */

/* Draws from any array of count x chains x columns values, so that all below works on it. */
MW_API mw_draws *mw_draws_from_array(const double *values, size_t count, size_t chains,
                                     const char *const *names, size_t columns, mw_error **err);
MW_API void mw_draws_free(mw_draws *draws);

MW_API size_t mw_draws_count(const mw_draws *draws); /* in each chain */
MW_API size_t mw_draws_chains(const mw_draws *draws);
MW_API size_t mw_draws_columns(const mw_draws *draws);
MW_API const char *mw_draws_name(const mw_draws *draws, size_t column);
/* The variables that the columns make up, such as "beta" (NULL past the last). Where only some of a
 * variable's elements are kept, each is a scalar variable of its own, such as "beta[2]". */
MW_API const char *mw_draws_variable(const mw_draws *draws, size_t index);
/* The sizes of a variable or an element, and their number, which is 0 for a scalar. */
MW_API const size_t *mw_draws_sizes(const mw_draws *draws, const char *name, size_t *rank,
                                    mw_error **err);
/* The count x chains values of an element. For a variable, those of each of its elements in turn,
 * and for a NULL name, those of every column. */
MW_API const double *mw_draws_values(const mw_draws *draws, const char *name, mw_error **err);

#define MW_STOP_DONE 0
#define MW_STOP_CANCELLED 1  /* by mw_sampler_cancel or the progress callback */
#define MW_STOP_ABORTED 2    /* a callback of the model returned MW_ABORT */
#define MW_STOP_WAITING 3    /* the model has no callback, and chains wait for mw_sampler_tell */
#define MW_STOP_DRAW_LIMIT 4 /* mw_sampler_pull_until ran out of draws */
#define MW_STOP_TIME_LIMIT 5 /* or out of time */
MW_API int32_t mw_draws_stop_reason(const mw_draws *draws);
/* A reason's name in lower case, such as "time_limit" (NULL for an unknown one). */
MW_API const char *mw_stop_name(int32_t reason);

/* One chain's warm-up, kept under the option "keep_warmup". It is apart from the draws because
 * chains warm up for different lengths. The result carries MW_WARNING_WARMUP_DRAWS. */
MW_API mw_draws *mw_draws_warmup(const mw_draws *draws, size_t chain, mw_error **err);

/* Portions of the same chains, end to end. */
MW_API mw_draws *mw_draws_join(const mw_draws *const *parts, size_t count, mw_error **err);
/* Different chains of the same length, side by side. The same chain twice is an error. */
MW_API mw_draws *mw_draws_join_chains(const mw_draws *const *parts, size_t count, mw_error **err);
/* Draws first, first + step, ... before `end`, of every chain. */
MW_API mw_draws *mw_draws_slice(const mw_draws *draws, size_t first, size_t end, size_t step,
                                mw_error **err);
/* The chains with these indices. */
MW_API mw_draws *mw_draws_select_chains(const mw_draws *draws, const size_t *chains, size_t count,
                                        mw_error **err);
/* The sampler's columns and the named variables or elements, as in "mu, beta, L[2,1]". */
MW_API mw_draws *mw_draws_select(const mw_draws *draws, const char *names, mw_error **err);

MW_API mw_bytes *mw_draws_save(const mw_draws *draws, mw_error **err);
MW_API mw_draws *mw_draws_load(const uint8_t *data, size_t size, mw_error **err);

#define MW_CSV_HEAD 1u /* the settings, the column names and any kept warm-up */
#define MW_CSV_ROWS 2u
#define MW_CSV_END 4u /* the sampler's warnings, and the mark that the file is whole */
#define MW_CSV_ALL 7u

/* These parts of one chain's file in Stan CSV, the format that CmdStan writes. To stream a file,
 * take its head from the first portion that has draws, its rows from each, and its end from the
 * last; `total` is the number of draws that it will hold. The head describes `sampler`, which made
 * the draws, and names the model; both may be NULL. Numbers read back exactly. */
MW_API mw_bytes *mw_draws_to_csv(const mw_draws *draws, size_t chain, uint32_t parts, size_t total,
                                 const mw_sampler *sampler, const char *model_name, mw_error **err);
/* One chain from Stan CSV, Mixwell's or CmdStan's, without any saved warm-up. Text that is cut
 * short is an error. */
MW_API mw_draws *mw_draws_from_csv(const char *text, size_t size, mw_error **err);
/* The same from one file for each chain. Files that differ in their model, columns or length, or
 * that repeat a chain, are an error. */
MW_API mw_draws *mw_draws_from_csv_files(const char *const *paths, size_t count, mw_error **err);

/* ---- Diagnostics ----------------------------------------------------------------------------- */

/* A statistic of one column, as R's posterior package names and defines it: "mean", "median", "sd",
 * "mad", "rhat", "ess_bulk", "ess_tail", "ess_mean", "ess_sd", "mcse_mean", "mcse_sd", and for any
 * percentage "q5", "ess_q5" and "mcse_q5". An undefined statistic is NaN, not an error. */
MW_API double mw_draws_statistic(const mw_draws *draws, const char *name, const char *statistic,
                                 mw_error **err);
/* Several statistics of every column, sharing their work: stores columns x count values. */
MW_API void mw_draws_summary(const mw_draws *draws, const char *const *statistics, size_t count,
                             double *out, mw_error **err);
/* The statistics of the usual summary (NULL past the last). */
MW_API const char *mw_statistic_name(size_t index);
/* That summary as a table of text, with a small histogram in each row. Of a long variable it lists
 * the first few elements, unless the flag says otherwise. */
#define MW_TABLE_ALL_ELEMENTS 1u
MW_API mw_bytes *mw_draws_table(const mw_draws *draws, uint32_t flags, mw_error **err);
/* One HTML page that needs no network: warnings, the summary, and pictures of the worst variables
 * and of those in `names`, as in "mu, beta[2]". With a `predictive` variable, its draws are shown
 * over the n `observed` values. Any of the pointers but `draws` may be NULL. */
MW_API mw_bytes *mw_draws_report(const mw_draws *draws, const char *title, const char *names,
                                 const char *predictive, const double *observed, size_t n,
                                 mw_error **err);
/* Why a column's R-hat or ESS is undefined, or NULL if they are defined. */
MW_API const char *mw_draws_undefined_reason(const mw_draws *draws, const char *name,
                                             mw_error **err);
/* Stores a column's autocorrelation at lags 0 to count - 1, averaged over the chains. */
MW_API void mw_draws_autocorrelation(const mw_draws *draws, const char *name, double *out,
                                     size_t count, mw_error **err);
/* "acceptance_rate", "divergences" or "ebfmi" of the chain with that index. MW_ALL_CHAINS gives the
 * mean, the sum and the lowest. Approximations have "pareto_k", "log_evidence" and "evaluations".
 * NaN where the draws have no such thing. */
MW_API double mw_draws_diagnostic(const mw_draws *draws, size_t chain, const char *diagnostic,
                                  mw_error **err);

#define MW_WARNING_STOPPED 1       /* the pull ended early */
#define MW_WARNING_GRADIENT 2      /* the gradient disagrees with differences */
#define MW_WARNING_NAN 3           /* the log density or its gradient was NaN at some points */
#define MW_WARNING_WARMUP 4        /* warm-up was too short, or never settled */
#define MW_WARNING_IMPROPER 5      /* draws ran to the edge of what a double holds */
#define MW_WARNING_DIVERGENCES 6   /* trajectories diverged */
#define MW_WARNING_TREE_DEPTH 7    /* trajectories were cut at "max_depth" */
#define MW_WARNING_EBFMI 8         /* E-BFMI below 0.3 */
#define MW_WARNING_ACCEPTANCE 9    /* Metropolis accepted almost nothing, or almost everything */
#define MW_WARNING_STUCK 10        /* a chain never moved */
#define MW_WARNING_NOT_FINITE 11   /* a variable has NaN or infinite draws */
#define MW_WARNING_RHAT 12         /* R-hat above 1.01 */
#define MW_WARNING_ESS 13          /* too few effective draws, or too few draws to tell */
#define MW_WARNING_WARMUP_DRAWS 14 /* these are warm-up draws, not posterior draws */
#define MW_WARNING_UNCHECKED 15    /* the checks themselves could not run */
#define MW_WARNING_BOUND 16        /* draws pile up against a bound that cuts the likelihood off */
#define MW_WARNING_PARETO_K 17     /* an approximation is too far from the posterior to trust */
#define MW_WARNING_MODE 18         /* the search for the mode did not converge, or found several */

/* A code's name in lower case, such as "tree_depth" (NULL for an unknown code). */
MW_API const char *mw_warning_name(int32_t code);

/* Warnings in plain words, each with its cure. They are worked out on first use. A warning's
 * variable is the element that it is most about, or "" if there is none. */
MW_API size_t mw_draws_warning_count(const mw_draws *draws);
MW_API const char *mw_draws_warning(const mw_draws *draws, size_t index);
MW_API int32_t mw_draws_warning_code(const mw_draws *draws, size_t index);
MW_API const char *mw_draws_warning_variable(const mw_draws *draws, size_t index);

/* ---- Comparing models ------------------------------------------------------------------------ */

/* Leave-one-out cross-validation by Pareto-smoothed importance sampling, as in R's loo package. The
 * variable `name`, or "log_lik" if that is NULL, holds each observation's log-likelihood. */
MW_API mw_loo *mw_loo_new(const mw_draws *draws, const char *name, mw_error **err);
MW_API void mw_loo_free(mw_loo *loo);
/* The number of observations. */
MW_API size_t mw_loo_size(const mw_loo *loo);
/* "elpd_loo", "p_loo" or "looic", each also after "se_", or "mcse_elpd_loo". */
MW_API double mw_loo_estimate(const mw_loo *loo, const char *name, mw_error **err);
/* Each observation's "elpd_loo", "p_loo", "looic", "mcse_elpd_loo", "pareto_k" or "n_eff". */
MW_API const double *mw_loo_pointwise(const mw_loo *loo, const char *name, mw_error **err);
/* Names the observations whose Pareto k is too high to trust. NULL if there are none. */
MW_API const char *mw_loo_warning(const mw_loo *loo);
/* For models of the same observations, stores how far each one's elpd_loo lies from the best one's,
 * and the standard error of that paired difference. */
MW_API void mw_loo_compare(const mw_loo *const *models, size_t count, double *elpd_diff,
                           double *se_diff, mw_error **err);

/* ---- SIMD log-likelihoods -------------------------------------------------------------------- */

/* Families have Stan's names and arguments, and keep every constant. mw_family_name lists them
 * (NULL past the last), and mw_family_argument their arguments after the variate (NULL past the
 * last).
 *
 * Arguments travel as parallel arrays. Argument i has sizes[i] values at args[i]: 1 for a scalar,
 * or one for each observation. NULL for `sizes` means all scalars. Unless `partials` or partials[i]
 * is NULL, sizes[i] partial derivatives are stored at partials[i]. An argument outside its domain,
 * such as a negative scale, is no error: the log density is -inf and the partials are 0. Outputs
 * must not overlap inputs. Evaluation allocates nothing, and is safe from any thread and inside
 * callbacks. */
MW_API const char *mw_family_name(size_t index);
MW_API const char *mw_family_argument(const char *family, size_t index);

/* Checks the n observations y and reduces them once. `name` is what errors call them.
 * Arguments that are data too, such as a binomial's trials, go in `fixed` and `fixed_sizes`, with
 * NULL in the place of each free argument; NULL for `fixed` leaves all free. Evaluation takes only
 * the free arguments, in order. An observation at which the density is zero or infinite for almost
 * every value of the free arguments, such as 0 under a gamma with a free shape, is an error. */
MW_API mw_likelihood *mw_likelihood_new(const char *family, const char *name, const double *y,
                                        size_t n, const double *const *fixed,
                                        const size_t *fixed_sizes, mw_error **err);
/* A mixture of up to 100 likelihoods of the same observations. Its arguments are one weight for
 * each component (they sum to 1 within 1e-8), then each component's free arguments in turn. */
MW_API mw_likelihood *mw_likelihood_mixture(const mw_likelihood *const *components, size_t count,
                                            mw_error **err);
MW_API void mw_likelihood_free(mw_likelihood *likelihood);

/* The number of observations, and of free arguments. */
MW_API size_t mw_likelihood_size(const mw_likelihood *likelihood);
MW_API size_t mw_likelihood_arguments(const mw_likelihood *likelihood);

/* Returns the log-likelihood. */
MW_API double mw_likelihood_evaluate(const mw_likelihood *likelihood, const double *const *args,
                                     const size_t *sizes, double *const *partials, mw_error **err);
/* Stores each observation's log-likelihood. */
MW_API void mw_likelihood_pointwise(const mw_likelihood *likelihood, const double *const *args,
                                    const size_t *sizes, double *out, mw_error **err);
/* Stores a mixture's observations x components membership probabilities: NaN at zero density. */
MW_API void mw_likelihood_membership(const mw_likelihood *likelihood, const double *const *args,
                                     const size_t *sizes, double *out, mw_error **err);
/* Stores a predictive draw for each observation. */
MW_API void mw_likelihood_simulate(const mw_likelihood *likelihood, mw_random *random,
                                   const double *const *args, const size_t *sizes, double *out,
                                   mw_error **err);

/* The summed log density with nothing prepared, as for a prior. Here args[0] is the variate, which
 * has partials too if it is continuous. Every size is 1 or one common n. */
MW_API double mw_family_log_density(const char *family, const double *const *args,
                                    const size_t *sizes, double *const *partials, mw_error **err);

/* ---- Random numbers -------------------------------------------------------------------------- */

/* Each pair of seed and stream gives its own sequence, unrelated to any sampler's. */
MW_API mw_random *mw_random_new(int64_t seed, uint64_t stream, mw_error **err);
MW_API void mw_random_free(mw_random *random);
MW_API double mw_random_uniform(mw_random *random); /* strictly between 0 and 1 */
MW_API double mw_random_normal(mw_random *random);
/* Stores n draws from a family. An argument outside its domain is an error. */
MW_API void mw_random_draw(mw_random *random, const char *family, const double *const *args,
                           const size_t *sizes, double *out, size_t n, mw_error **err);

/* ---- Direct sampling in one dimension -------------------------------------------------------- */

/* Stores a function's value at each of the n numbers x. Anything but MW_OK is an error. */
typedef mw_status (*mw_curve_fn)(void *user, const double *x, size_t n, double *out, mw_call *call);

/* Stores n independent draws, by inverse transform. `kind` says what the curve is: "quantile",
 * "cdf", or an unnormalised "density" or "log_density". Draws lie from `lower` to `upper`, which
 * may be infinite; a quantile function takes no finite bounds. */
MW_API void mw_random_inverse(mw_random *random, const char *kind, mw_curve_fn curve, void *user,
                              double lower, double upper, double *out, size_t n, mw_error **err);
/* The same by rejection. `propose` turns uniform numbers into draws from the envelope, or makes
 * them from mw_call_random. Neither log need be normalised, but an envelope that is ever found
 * below the density is an error. Returns the acceptance rate. */
MW_API double mw_random_rejection(mw_random *random, mw_curve_fn log_density,
                                  mw_curve_fn log_envelope, mw_curve_fn propose, void *user,
                                  double *out, size_t n, mw_error **err);

#ifdef __cplusplus
}
#endif

#endif
