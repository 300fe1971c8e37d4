/* Direct sampling in one dimension. */
#include "glue.h"

SEXP random_inverse(SEXP handle, SEXP kind, SEXP description, SEXP lower, SEXP upper, SEXP n) {
  mw_random *random = address_of(handle, RANDOM);
  const char *name = as_text(kind, "The kind of curve");
  const Callback curve = callback_of(description, CURVE);
  const double from = as_number(lower, "`lower`"), to = as_number(upper, "`upper`");
  const size_t count = as_count(n, "`n`");
  SEXP result = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)count));
  double *out = REAL(result);
  Session session;
  begin_session(&session);
  mw_random_inverse(random, name, (mw_curve_fn)curve.function, curve.user, from, to, out, count,
                    &session.error);
  end_session(&session);
  UNPROTECT(1);
  return result;
}

/* The library passes one `user` to all three curves, and here each has its own. */
#define FORWARD(name, index)                                                                 \
  static mw_status name(void *user, const double *x, size_t n, double *out, mw_call *call) { \
    const Callback *curve = (const Callback *)user + (index);                                \
    return ((mw_curve_fn)curve->function)(curve->user, x, n, out, call);                     \
  }
FORWARD(first_curve, 0)
FORWARD(second_curve, 1)
FORWARD(third_curve, 2)

SEXP random_rejection(SEXP handle, SEXP log_density, SEXP log_envelope, SEXP propose, SEXP n) {
  mw_random *random = address_of(handle, RANDOM);
  Callback curves[] = {callback_of(log_density, CURVE), callback_of(log_envelope, CURVE),
                       callback_of(propose, CURVE)};
  const size_t count = as_count(n, "`n`");
  SEXP result = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)count));
  double *out = REAL(result);
  Session session;
  begin_session(&session);
  const double rate = mw_random_rejection(random, first_curve, second_curve, third_curve, curves,
                                          out, count, &session.error);
  end_session(&session);
  Rf_setAttrib(result, Rf_install("acceptance_rate"), PROTECT(Rf_ScalarReal(rate)));
  UNPROTECT(2);
  return result;
}
