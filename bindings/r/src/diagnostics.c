/* What the library has to say about draws. */
#include "glue.h"

SEXP draws_summary(SEXP handle, SEXP statistics) {
  const mw_draws *draws = address_of(handle, DRAWS);
  const char *const *names = as_texts(statistics, "`statistics`");
  SEXP result = PROTECT(r_matrix(mw_draws_columns(draws), length_of(statistics)));
  mw_error *err = NULL;
  mw_draws_summary(draws, names, length_of(statistics), REAL(result), &err);
  check(err);
  UNPROTECT(1);
  return result;
}

SEXP draws_table(SEXP handle, SEXP all) {
  const uint32_t flags = Rf_asLogical(all) ? MW_TABLE_ALL_ELEMENTS : 0;
  mw_error *err = NULL;
  return r_bytes(mw_draws_table(address_of(handle, DRAWS), flags, &err), &err);
}

SEXP draws_undefined_reason(SEXP handle, SEXP name) {
  mw_error *err = NULL;
  const char *reason =
      mw_draws_undefined_reason(address_of(handle, DRAWS), as_text(name, "A name"), &err);
  check(err);
  return r_text(reason);
}

SEXP draws_autocorrelation(SEXP handle, SEXP name, SEXP max_lag) {
  SEXP result = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)as_count(max_lag, "`max_lag`") + 1));
  mw_error *err = NULL;
  mw_draws_autocorrelation(address_of(handle, DRAWS), as_text(name, "A name"), REAL(result),
                           length_of(result), &err);
  check(err);
  UNPROTECT(1);
  return result;
}

SEXP draws_diagnostic(SEXP handle, SEXP chain, SEXP name) {
  mw_error *err = NULL;
  const double value = mw_draws_diagnostic(address_of(handle, DRAWS), as_chain(chain),
                                           as_text(name, "A diagnostic"), &err);
  check(err);
  return Rf_ScalarReal(value);
}

static const char *kind_at(const void *draws, size_t i) {
  return i < mw_draws_warning_count(draws) ? mw_warning_name(mw_draws_warning_code(draws, i))
                                           : NULL;
}

static const char *variable_at(const void *draws, size_t i) {
  return mw_draws_warning_variable(draws, i);
}

static const char *message_at(const void *draws, size_t i) { return mw_draws_warning(draws, i); }

SEXP draws_warnings(SEXP handle) {
  const mw_draws *draws = address_of(handle, DRAWS);
  const char *fields[] = {"kind", "variable", "message", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, fields));
  SET_VECTOR_ELT(result, 0, r_names(kind_at, draws));
  SET_VECTOR_ELT(result, 1, r_names(variable_at, draws));
  SET_VECTOR_ELT(result, 2, r_names(message_at, draws));
  UNPROTECT(1);
  return result;
}
