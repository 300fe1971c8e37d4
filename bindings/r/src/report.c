#include "glue.h"

SEXP draws_report(SEXP handle, SEXP title, SEXP variables, SEXP predictive, SEXP observed) {
  const double *values = Rf_isNull(observed) ? NULL : as_doubles(observed, "`observed`");
  mw_error *err = NULL;
  return r_bytes(mw_draws_report(address_of(handle, DRAWS), as_text_or_null(title, "`title`"),
                                 as_text_or_null(variables, "`variables`"),
                                 as_text_or_null(predictive, "`predictive`"), values,
                                 length_of(observed), &err),
                 &err);
}
