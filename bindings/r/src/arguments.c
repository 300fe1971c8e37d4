#include <string.h>

#include "glue.h"

Arguments arguments_of(SEXP list, size_t count) {
  if (length_of(list) != count) {
    fail(MW_ERROR_ARGUMENT, "There must be %zu arguments, not %zu.", count, length_of(list));
  }
  const Arguments arguments = {(const double **)R_alloc(count + 1, sizeof(double *)),
                               (size_t *)R_alloc(count + 1, sizeof(size_t))};
  for (size_t i = 0; i < count; ++i) {
    SEXP value = VECTOR_ELT(list, (R_xlen_t)i);
    arguments.values[i] = Rf_isNull(value) ? NULL : as_doubles(value, "An argument");
    arguments.sizes[i] = length_of(value);
  }
  return arguments;
}

SEXP partials_like(SEXP list, double ***partials) {
  SEXP result = PROTECT(Rf_allocVector(VECSXP, XLENGTH(list)));
  Rf_setAttrib(result, R_NamesSymbol, Rf_getAttrib(list, R_NamesSymbol));
  *partials = (double **)R_alloc(length_of(list) + 1, sizeof(double *));
  for (R_xlen_t i = 0; i < XLENGTH(list); ++i) {
    const R_xlen_t size = Rf_xlength(VECTOR_ELT(list, i));
    (*partials)[i] = REAL(SET_VECTOR_ELT(result, i, Rf_allocVector(REALSXP, size)));
    if (size > 0) memset((*partials)[i], 0, (size_t)size * sizeof(double));
  }
  UNPROTECT(1);
  return result;
}

SEXP with_gradient(double value, SEXP gradient) {
  SEXP result = PROTECT(Rf_ScalarReal(value));
  if (!Rf_isNull(gradient)) Rf_setAttrib(result, Rf_install("gradient"), gradient);
  UNPROTECT(1);
  return result;
}
