#include <math.h>
#include <string.h>

#include "glue.h"

/* The parts of a description, as describe_callback() in R/callbacks.R makes it. */
enum { HAS_GRADIENT, THREAD_SAFE, ADDRESS, USER, SCOPE, MAIN, GRADIENT, OUTPUTS };
enum { TARGET_NAME, TARGET_INPUTS };

typedef struct {
  SEXP description;
  mw_call *call;
  const double *x;
  Batch batch;
  double *out;
  double *extra; /* the gradient, or a proposal's log ratio */
} Request;

static Batch one_point(size_t n) { return (Batch){1, n, false}; }

static SEXP apply(SEXP description, SEXP target, SEXP arguments) {
  SEXP call = PROTECT(Rf_lcons(VECTOR_ELT(target, TARGET_NAME), arguments));
  SEXP value = Rf_eval(call, VECTOR_ELT(description, SCOPE));
  UNPROTECT(1);
  return value;
}

/* Calls the MAIN or the GRADIENT function. */
static SEXP answer(const Request *request, int which) {
  SEXP target = VECTOR_ELT(request->description, which);
  return apply(request->description, target,
               slots_to_arguments(VECTOR_ELT(target, TARGET_INPUTS), request->x, request->batch));
}

static bool rejects(SEXP value, mw_call *call) {
  if (TYPEOF(value) != STRSXP || !Rf_inherits(value, "mw_rejection")) return false;
  mw_call_set_message(call, as_text(value, "The reason of mw_reject()"));
  return true;
}

static SEXP gradient_attribute(SEXP value) {
  SEXP gradient = Rf_getAttrib(value, Rf_install("gradient"));
  if (gradient == R_NilValue) {
    fail(MW_ERROR_ARGUMENT, "With `gradient = TRUE`, the result needs a \"gradient\" attribute.");
  }
  return gradient;
}

static void store(const Request *request, SEXP value, double *out, bool partial, const char *what) {
  SEXP slots = VECTOR_ELT(request->description, OUTPUTS);
  store_in_slots(value, slots, out, request->batch, partial, what);
}

static mw_status evaluate_density(void *data) {
  const Request *request = data;
  SEXP value = PROTECT(answer(request, MAIN));
  const bool rejected = rejects(value, request->call);
  bool any_finite = false;
  if (!rejected) {
    const double *lps = as_doubles_of_length(value, request->batch.points, "The log density");
    for (size_t i = 0; i < request->batch.points; ++i) {
      request->out[i] = lps[i];
      any_finite |= isfinite(lps[i]) != 0;
    }
  }
  if (any_finite && request->extra != NULL) {
    SEXP gradient = VECTOR_ELT(request->description, GRADIENT) == R_NilValue
                        ? gradient_attribute(value)
                        : answer(request, GRADIENT);
    store(request, PROTECT(gradient), request->extra, true, "The gradient");
    UNPROTECT(1);
  }
  UNPROTECT(1);
  return rejected ? MW_REJECT : MW_OK;
}

static mw_status evaluate_values(const Request *request, bool partial, const char *what) {
  SEXP value = PROTECT(answer(request, MAIN));
  const bool rejected = rejects(value, request->call);
  if (!rejected) store(request, value, request->out, partial, what);
  if (!rejected && request->extra != NULL) {
    SEXP log_ratio = Rf_getAttrib(value, Rf_install("log_ratio"));
    if (log_ratio != R_NilValue) *request->extra = as_number(log_ratio, "\"log_ratio\"");
  }
  UNPROTECT(1);
  return rejected ? MW_REJECT : MW_OK;
}

static mw_status evaluate_derived(void *request) {
  return evaluate_values(request, false, "The result of the derived function");
}

static mw_status evaluate_proposal(void *request) {
  return evaluate_values(request, true, "The proposal");
}

static mw_status evaluate_gibbs(void *request) {
  return evaluate_values(request, false, "The Gibbs draw");
}

static mw_status r_density(void *user, const double *x, size_t n, double *lp, double *grad,
                           mw_call *call) {
  Request request = {user, call, x, one_point(n), lp, grad};
  return run_protected(evaluate_density, &request, call);
}

static mw_status r_batch(void *user, const double *x, size_t n, size_t count, double *lps,
                         double *grads, mw_call *call) {
  Request request = {user, call, x, {count, n, true}, lps, grads};
  return run_protected(evaluate_density, &request, call);
}

static mw_status r_derived(void *user, const double *x, size_t n, double *out, size_t m,
                           mw_call *call) {
  (void)m;
  Request request = {user, call, x, one_point(n), out, NULL};
  return run_protected(evaluate_derived, &request, call);
}

static mw_status r_proposal(void *user, const double *x, size_t n, double *proposal,
                            double *log_ratio, mw_call *call) {
  Request request = {user, call, x, one_point(n), proposal, log_ratio};
  return run_protected(evaluate_proposal, &request, call);
}

static mw_status r_gibbs(void *user, const double *x, size_t n, double *out, size_t m,
                         mw_call *call) {
  (void)m;
  Request request = {user, call, x, one_point(n), out, NULL};
  return run_protected(evaluate_gibbs, &request, call);
}

/* A function of positional vectors: one that model text calls, or a curve. */
typedef struct {
  SEXP description;
  mw_call *call;
  const double *const *args;
  const size_t *sizes;
  size_t count;
  double *out;
  size_t m;
  double *const *partials;
} Application;

static void copy(double *out, const double *values, size_t count) {
  if (count > 0) memcpy(out, values, count * sizeof *out);
}

static const double *jacobian_in(SEXP value, size_t rows, size_t columns, const char *what) {
  const double *values = as_doubles_of_length(value, rows * columns, what);
  if (rows > 1 && columns > 1 && Rf_isMatrix(value) && (size_t)Rf_nrows(value) != rows) {
    fail(MW_ERROR_ARGUMENT, "%s must have a row for each of the %zu results.", what, rows);
  }
  return values;
}

static void store_partials(const Application *self, SEXP value) {
  size_t total = 0;
  bool wanted = false;
  for (size_t i = 0; i < self->count; ++i) {
    total += self->sizes[i];
    wanted |= self->partials[i] != NULL;
  }
  if (!wanted) return;
  SEXP gradient = gradient_attribute(value);
  const bool is_list = TYPEOF(gradient) == VECSXP;
  if (is_list && length_of(gradient) != self->count) {
    fail(MW_ERROR_ARGUMENT, "The gradient must have one element for each of the %zu arguments.",
         self->count);
  }
  const double *all = is_list ? NULL : jacobian_in(gradient, self->m, total, "The gradient");
  for (size_t i = 0, offset = 0; i < self->count; offset += self->m * self->sizes[i++]) {
    if (self->partials[i] == NULL) continue;
    const size_t length = self->m * self->sizes[i];
    copy(self->partials[i],
         is_list ? jacobian_in(VECTOR_ELT(gradient, (R_xlen_t)i), self->m, self->sizes[i],
                               "An element of the gradient")
                 : all + offset,
         length);
  }
}

static mw_status evaluate_function(void *data) {
  const Application *self = data;
  SEXP arguments = PROTECT(Rf_allocList((int)self->count));
  SEXP argument = arguments;
  for (size_t i = 0; i < self->count; ++i, argument = CDR(argument)) {
    SETCAR(argument, r_doubles(self->args[i], self->sizes[i]));
  }
  SEXP value = PROTECT(apply(self->description, VECTOR_ELT(self->description, MAIN), arguments));
  const bool rejected = rejects(value, self->call);
  if (!rejected) {
    copy(self->out, as_doubles_of_length(value, self->m, "The function's result"), self->m);
    if (self->partials != NULL) store_partials(self, value);
  }
  UNPROTECT(2);
  return rejected ? MW_REJECT : MW_OK;
}

static mw_status r_function(void *user, const double *const *args, const size_t *sizes,
                            size_t count, double *out, size_t m, double *const *partials,
                            mw_call *call) {
  Application application = {user, call, args, sizes, count, out, m, partials};
  return run_protected(evaluate_function, &application, call);
}

static mw_status r_curve(void *user, const double *x, size_t n, double *out, mw_call *call) {
  return r_function(user, &x, &n, 1, out, n, NULL, call);
}

static void NORET fail_as_stale(void) {
  fail(MW_ERROR_STATE,
       "A compiled callback has a null pointer. Pointers do not survive saving: call "
       "mw_compiled() again in this R session.");
}

static void *user_address(SEXP user) {
  switch (TYPEOF(user)) {
    case NILSXP: return NULL;
    case REALSXP: return REAL(user);
    case INTSXP: return INTEGER(user);
    case RAWSXP: return RAW(user);
    case EXTPTRSXP:
      if (R_ExternalPtrAddr(user) == NULL) fail_as_stale();
      return R_ExternalPtrAddr(user);
    default:
      fail(MW_ERROR_ARGUMENT,
           "`user` must be an external pointer, a likelihood, or a numeric or raw vector.");
  }
}

Callback callback_of(SEXP description, Role role) {
  static const AnyFunction into_r[] = {
      [DENSITY] = (AnyFunction)r_density, [BATCH] = (AnyFunction)r_batch,
      [DERIVED] = (AnyFunction)r_derived, [PROPOSAL] = (AnyFunction)r_proposal,
      [GIBBS] = (AnyFunction)r_gibbs,     [FUNCTION] = (AnyFunction)r_function,
      [CURVE] = (AnyFunction)r_curve};
  const uint32_t flags =
      (Rf_asLogical(VECTOR_ELT(description, HAS_GRADIENT)) ? MW_HAS_GRADIENT : 0) |
      (Rf_asLogical(VECTOR_ELT(description, THREAD_SAFE)) ? MW_THREAD_SAFE : 0);
  if (VECTOR_ELT(description, SCOPE) != R_NilValue) {
    return (Callback){into_r[role], description, flags};
  }
  SEXP address = VECTOR_ELT(description, ADDRESS);
  if (address == R_NilValue) return (Callback){NULL, NULL, flags};
  if (R_ExternalPtrAddrFn(address) == NULL) fail_as_stale();
  return (Callback){(AnyFunction)R_ExternalPtrAddrFn(address),
                    user_address(VECTOR_ELT(description, USER)), flags};
}
