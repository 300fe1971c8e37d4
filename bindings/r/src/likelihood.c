/* Families and prepared likelihoods. */
#include "glue.h"

/* `fixed` has each of the family's arguments, with NULL for those that are free. */
SEXP likelihood_new(SEXP family, SEXP name, SEXP y, SEXP fixed) {
  note_unseen_memory(length_of(y) * sizeof(double));
  const Arguments arguments = arguments_of(fixed, length_of(family_arguments(family)));
  mw_error *err = NULL;
  return own(
      LIKELIHOOD,
      mw_likelihood_new(as_text(family, "`family`"), as_text(name, "`name`"), as_doubles(y, "`y`"),
                        length_of(y), arguments.values, arguments.sizes, &err),
      &err);
}

SEXP likelihood_mixture(SEXP handles) {
  const mw_likelihood *const *parts =
      (const mw_likelihood *const *)addresses_of(handles, LIKELIHOOD);
  mw_error *err = NULL;
  return own(LIKELIHOOD, mw_likelihood_mixture(parts, length_of(handles), &err), &err);
}

SEXP likelihood_evaluate(SEXP handle, SEXP list, SEXP gradient) {
  const mw_likelihood *likelihood = address_of(handle, LIKELIHOOD);
  const Arguments arguments = arguments_of(list, mw_likelihood_arguments(likelihood));
  double **partials = NULL;
  SEXP filled = PROTECT(Rf_asLogical(gradient) ? partials_like(list, &partials) : R_NilValue);
  mw_error *err = NULL;
  const double value =
      mw_likelihood_evaluate(likelihood, arguments.values, arguments.sizes, partials, &err);
  check(err);
  SEXP result = with_gradient(value, filled);
  UNPROTECT(1);
  return result;
}

typedef void (*EachObservation)(const mw_likelihood *, const double *const *, const size_t *,
                                double *, mw_error **);

static SEXP by_observation(EachObservation fill, SEXP handle, SEXP list, size_t columns) {
  const mw_likelihood *likelihood = address_of(handle, LIKELIHOOD);
  const Arguments arguments = arguments_of(list, mw_likelihood_arguments(likelihood));
  SEXP result = PROTECT(r_matrix(mw_likelihood_size(likelihood), columns));
  mw_error *err = NULL;
  fill(likelihood, arguments.values, arguments.sizes, REAL(result), &err);
  check(err);
  UNPROTECT(1);
  return result;
}

SEXP likelihood_pointwise(SEXP handle, SEXP list) {
  return by_observation(mw_likelihood_pointwise, handle, list, 1);
}

SEXP likelihood_membership(SEXP handle, SEXP list, SEXP components) {
  return by_observation(mw_likelihood_membership, handle, list, as_count(components, "A count"));
}

SEXP likelihood_simulate(SEXP handle, SEXP list, SEXP random) {
  const mw_likelihood *likelihood = address_of(handle, LIKELIHOOD);
  const Arguments arguments = arguments_of(list, mw_likelihood_arguments(likelihood));
  SEXP result = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)mw_likelihood_size(likelihood)));
  mw_error *err = NULL;
  mw_likelihood_simulate(likelihood, address_of(random, RANDOM), arguments.values, arguments.sizes,
                         REAL(result), &err);
  check(err);
  UNPROTECT(1);
  return result;
}

SEXP family_log_density(SEXP family, SEXP list, SEXP gradient) {
  const Arguments arguments = arguments_of(list, 1 + length_of(family_arguments(family)));
  double **partials = NULL;
  SEXP filled = PROTECT(Rf_asLogical(gradient) ? partials_like(list, &partials) : R_NilValue);
  mw_error *err = NULL;
  const double value = mw_family_log_density(as_text(family, "`family`"), arguments.values,
                                             arguments.sizes, partials, &err);
  check(err);
  SEXP result = with_gradient(value, filled);
  UNPROTECT(1);
  return result;
}
