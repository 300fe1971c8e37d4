#include "glue.h"

SEXP loo_new(SEXP draws, SEXP name) {
  mw_error *err = NULL;
  return own(LOO, mw_loo_new(address_of(draws, DRAWS), as_text_or_null(name, "`variable`"), &err),
             &err);
}

SEXP loo_estimate(SEXP handle, SEXP name) {
  mw_error *err = NULL;
  const double value = mw_loo_estimate(address_of(handle, LOO), as_text(name, "A name"), &err);
  check(err);
  return Rf_ScalarReal(value);
}

SEXP loo_pointwise(SEXP handle, SEXP name) {
  const mw_loo *loo = address_of(handle, LOO);
  mw_error *err = NULL;
  const double *values = mw_loo_pointwise(loo, as_text(name, "A name"), &err);
  check(err);
  return r_doubles(values, mw_loo_size(loo));
}

SEXP loo_warning(SEXP handle) {
  const char *warning = mw_loo_warning(address_of(handle, LOO));
  return warning == NULL ? R_NilValue : r_text(warning);
}

SEXP loo_compare(SEXP handles) {
  const mw_loo *const *models = (const mw_loo *const *)addresses_of(handles, LOO);
  const size_t count = length_of(handles);
  SEXP result = PROTECT(r_matrix(count, 2));
  mw_error *err = NULL;
  mw_loo_compare(models, count, REAL(result), REAL(result) + count, &err);
  check(err);
  UNPROTECT(1);
  return result;
}
