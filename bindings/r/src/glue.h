/* What the glue's files share. All of it is for R's main thread, except queue_line. */
#ifndef MIXWELL_GLUE_H
#define MIXWELL_GLUE_H

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Mixwell relies on IEEE infinities, NaNs and subnormals: build it without -ffast-math."
#endif

#define R_NO_REMAP
#define STRICT_R_HEADERS
#include <R.h>
#include <R_ext/Rdynload.h>
#include <Rinternals.h>
#include <mixwell.h>
#include <stdbool.h>

#include "entries.h"

/* conditions.c: R errors of class "mixwell_error". Never raise one below a library frame, except
 * inside run_protected. */

void NORET fail(int32_t code, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Frees the error and raises it, if there is one. */
void check(mw_error *error);

/* handles.c: external pointers that own the library's handles. */

typedef enum { BYTES, DATA, DRAWS, LIKELIHOOD, LOO, MODEL, OPTIONS, PROGRAM, RANDOM, SAMPLER } Kind;

SEXP empty_handle(Kind kind);
/* Takes over the result of a call, or raises its error. */
SEXP own(Kind kind, void *address, mw_error *const *error);
void *address_of(SEXP handle, Kind kind);
void *const *addresses_of(SEXP handles, Kind kind);
/* Keeps `object` from the garbage collector for as long as the handle lives. */
void keep(SEXP handle, SEXP object);
/* The collector cannot see what handles hold, so a loop that makes them would never wake it. Call
 * this before making a large one that R's own allocations do not mirror. */
void note_unseen_memory(size_t bytes);

/* values.c: R's values to C's and back. Arrays are R_alloc's, or the R object's own. */

size_t as_count(SEXP x, const char *what);
size_t as_index(SEXP x, const char *what); /* from 1 in R, from 0 in C */
size_t as_chain(SEXP x);                   /* the same, or all chains for NULL */
const size_t *as_counts(SEXP x, size_t first, const char *what); /* each less `first` */
double as_number(SEXP x, const char *what);
const double *as_doubles(SEXP x, const char *what);
const double *as_doubles_of_length(SEXP x, size_t length, const char *what);
const char *as_text(SEXP x, const char *what);
const char *as_text_or_null(SEXP x, const char *what);
const char *const *as_texts(SEXP x, const char *what);
const uint8_t *as_bytes(SEXP x, const char *what);
size_t length_of(SEXP x);

SEXP r_string(const char *text); /* NA for NULL */
SEXP r_text(const char *text);
SEXP r_doubles(const double *values, size_t count);
SEXP r_sizes(const size_t *sizes, size_t rank);
SEXP r_matrix(size_t rows, size_t columns);
SEXP r_bytes(mw_bytes *bytes, mw_error *const *error); /* frees them */
/* name(source, 0), name(source, 1) and so on, until one is NULL. */
SEXP r_names(const char *(*name)(const void *source, size_t index), const void *source);

/* session.c: a library call that may come back into R. No R function may be called between
 * begin_session and end_session, except through run_protected. */

typedef struct Session {
  struct Session *outer;
  SEXP kept; /* the jump that is held up, and the user's random state */
  bool jumped;
  mw_call *call; /* of the running callback */
  mw_error *error;
} Session;

void begin_session(Session *session);
/* Resumes the jump that a callback began, or else raises the library's error. */
void end_session(Session *session);
/* Runs `body`. If R jumps out of it, holds the jump up until end_session and returns MW_ABORT.
 * Unless `call` is NULL, R's random numbers come from that call's stream. */
mw_status run_protected(mw_status (*body)(void *data), void *data, mw_call *call);
/* An mw_progress_fn whose `user` is an R function or R's NULL. It looks for interrupts. */
mw_status report_progress(void *user, int32_t phase, uint64_t done, uint64_t total);

/* saved.c */

void register_saved_class(DllInfo *dll);

/* printed.c: the lines that model text prints. */

void queue_line(void *user, const char *line);
void show_lines(void);
void drop_lines(void);

/* slots.c: named parts of a flat array, as R/callbacks.R describes them. `points` of those arrays
 * lie `stride` apart, and in R the point is the first index. */

typedef struct {
  size_t points;
  size_t stride;
  bool vectorised;
} Batch;

SEXP slots_to_arguments(SEXP slots, const double *x, Batch batch);
/* Takes a list by name, or all the values in order. With `partial`, a list may leave slots out. */
void store_in_slots(SEXP value, SEXP slots, double *out, Batch batch, bool partial,
                    const char *what);

/* callbacks.c: R functions and compiled code as the library's callbacks. */

typedef void (*AnyFunction)(void);
typedef enum { DENSITY, BATCH, DERIVED, PROPOSAL, GIBBS, FUNCTION, CURVE } Role;
typedef struct {
  AnyFunction function;
  void *user;
  uint32_t flags;
} Callback;

/* The caller keeps `description` alive for as long as the callback may run. */
Callback callback_of(SEXP description, Role role);

/* arguments.c: a list of numeric vectors as a family's parallel arrays. */

typedef struct {
  const double **values;
  size_t *sizes;
} Arguments;

Arguments arguments_of(SEXP list, size_t count);
/* A list like `list`, and in *partials the arrays to fill it through. */
SEXP partials_like(SEXP list, double ***partials);
SEXP with_gradient(double value, SEXP gradient);

#endif
