#include "glue.h"

SEXP random_new(SEXP seed) {
  mw_error *err = NULL;
  return own(RANDOM, mw_random_new((int64_t)as_count(seed, "`seed`"), 0, &err), &err);
}

SEXP random_draw(SEXP random, SEXP family, SEXP list, SEXP n) {
  const Arguments arguments = arguments_of(list, length_of(family_arguments(family)));
  SEXP result = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)as_count(n, "`n`")));
  mw_error *err = NULL;
  mw_random_draw(address_of(random, RANDOM), as_text(family, "`family`"), arguments.values,
                 arguments.sizes, REAL(result), length_of(result), &err);
  check(err);
  UNPROTECT(1);
  return result;
}
