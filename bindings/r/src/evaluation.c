/* A model at given points, which are the columns of a matrix. */
#include "glue.h"

static const double *points_of(SEXP points, size_t width, size_t *count) {
  *count = (size_t)Rf_ncols(points);
  if ((size_t)Rf_nrows(points) != width) {
    fail(MW_ERROR_ARGUMENT, "Each point must have length %zu, not %d.", width, Rf_nrows(points));
  }
  return as_doubles(points, "The points");
}

SEXP model_log_density(SEXP handle, SEXP points, SEXP declared, SEXP jacobian, SEXP prior_only,
                       SEXP gradient) {
  const mw_model *model = address_of(handle, MODEL);
  const uint32_t flags = (Rf_asLogical(declared) ? MW_AT_DECLARED : 0) |
                         (Rf_asLogical(jacobian) ? 0 : MW_NO_JACOBIAN) |
                         (Rf_asLogical(prior_only) ? MW_PRIOR_ONLY : 0);
  const size_t width = flags & MW_AT_DECLARED ? mw_model_size(model) : mw_model_dimension(model);
  size_t count = 0;
  const double *x = points_of(points, width, &count);
  SEXP lps = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)count));
  SEXP gradients = PROTECT(Rf_asLogical(gradient) ? r_matrix(width, count) : R_NilValue);
  double *lp_values = REAL(lps), *gradient_values = Rf_isNull(gradients) ? NULL : REAL(gradients);
  Session session;
  begin_session(&session);
  mw_model_log_density(model, x, count, flags, lp_values, gradient_values, &session.error);
  end_session(&session);
  Rf_setAttrib(lps, Rf_install("gradient"), gradients);
  UNPROTECT(2);
  return lps;
}

typedef void (*Map)(const mw_model *, const double *, size_t, double *, mw_error **);

static SEXP mapped(Map map, const mw_model *model, SEXP points, size_t from, size_t to) {
  size_t count = 0;
  const double *x = points_of(points, from, &count);
  SEXP result = PROTECT(r_matrix(to, count));
  double *out = REAL(result);
  Session session; /* a bound in model text may call a function */
  begin_session(&session);
  map(model, x, count, out, &session.error);
  end_session(&session);
  UNPROTECT(1);
  return result;
}

SEXP model_constrain(SEXP handle, SEXP points) {
  const mw_model *model = address_of(handle, MODEL);
  return mapped(mw_model_constrain, model, points, mw_model_dimension(model), mw_model_size(model));
}

SEXP model_unconstrain(SEXP handle, SEXP values) {
  const mw_model *model = address_of(handle, MODEL);
  return mapped(mw_model_unconstrain, model, values, mw_model_size(model),
                mw_model_dimension(model));
}

SEXP model_derive(SEXP handle, SEXP draws_handle, SEXP seed) {
  const mw_model *model = address_of(handle, MODEL);
  const mw_draws *draws = address_of(draws_handle, DRAWS);
  const int64_t number = (int64_t)as_count(seed, "`seed`");
  SEXP result = PROTECT(empty_handle(DRAWS));
  Session session;
  begin_session(&session);
  R_SetExternalPtrAddr(result, mw_model_derive(model, draws, number, &session.error));
  end_session(&session);
  UNPROTECT(1);
  return result;
}
