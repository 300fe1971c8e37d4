/* Making and describing models. */
#include "glue.h"

SEXP model_from_callback(SEXP declarations, SEXP description, SEXP vectorised) {
  const char *text = as_text(declarations, "`parameters`");
  const Role role = Rf_asLogical(vectorised) ? BATCH : DENSITY;
  const Callback f = callback_of(description, role);
  mw_error *err = NULL;
  mw_model *model =
      role == BATCH
          ? mw_model_from_batch(text, (mw_batch_fn)f.function, f.user, f.flags, &err)
          : mw_model_from_callback(text, (mw_log_density_fn)f.function, f.user, f.flags, &err);
  SEXP handle = PROTECT(own(MODEL, model, &err));
  keep(handle, description);
  UNPROTECT(1);
  return handle;
}

static Callback kept_callback(SEXP model, SEXP description, Role role) {
  keep(model, description);
  return callback_of(description, role);
}

SEXP model_set_prior(SEXP handle, SEXP description) {
  mw_model *model = address_of(handle, MODEL);
  const Callback f = kept_callback(handle, description, DENSITY);
  mw_error *err = NULL;
  mw_model_set_prior(model, (mw_log_density_fn)f.function, f.user, f.flags, &err);
  check(err);
  return R_NilValue;
}

SEXP model_set_derived(SEXP handle, SEXP declarations, SEXP description) {
  mw_model *model = address_of(handle, MODEL);
  const Callback f = kept_callback(handle, description, DERIVED);
  mw_error *err = NULL;
  mw_model_set_derived(model, as_text(declarations, "`quantities`"), (mw_derived_fn)f.function,
                       f.user, f.flags, &err);
  check(err);
  return R_NilValue;
}

SEXP model_add_proposal(SEXP handle, SEXP block, SEXP description) {
  mw_model *model = address_of(handle, MODEL);
  const Callback f = kept_callback(handle, description, PROPOSAL);
  mw_error *err = NULL;
  mw_model_add_proposal(model, as_text_or_null(block, "`block`"), (mw_proposal_fn)f.function,
                        f.user, f.flags, &err);
  check(err);
  return R_NilValue;
}

SEXP model_add_gibbs(SEXP handle, SEXP block, SEXP description) {
  mw_model *model = address_of(handle, MODEL);
  const Callback f = kept_callback(handle, description, GIBBS);
  mw_error *err = NULL;
  mw_model_add_gibbs(model, as_text_or_null(block, "`block`"), (mw_gibbs_fn)f.function, f.user,
                     f.flags, &err);
  check(err);
  return R_NilValue;
}

static const char *element_at(const void *model, size_t i) { return mw_model_element(model, i); }

static const char *variable_at(const void *model, size_t i) { return mw_model_variable(model, i); }

SEXP model_describe(SEXP handle) {
  const mw_model *model = address_of(handle, MODEL);
  const char *fields[] = {"variables", "derived", "elements", "dimension", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, fields));
  SEXP names = PROTECT(r_names(variable_at, model));
  SEXP variables = SET_VECTOR_ELT(result, 0, Rf_allocVector(VECSXP, XLENGTH(names)));
  SEXP derived = SET_VECTOR_ELT(result, 1, Rf_allocVector(LGLSXP, XLENGTH(names)));
  Rf_setAttrib(variables, R_NamesSymbol, names);
  for (size_t i = 0; i < length_of(names); ++i) {
    SET_VECTOR_ELT(variables, (R_xlen_t)i,
                   r_sizes(mw_model_variable_sizes(model, i), mw_model_variable_rank(model, i)));
    const int32_t role = mw_model_variable_role(model, i);
    LOGICAL(derived)[i] = role == MW_ROLE_DERIVED || role == MW_ROLE_DERIVED_INT;
  }
  SET_VECTOR_ELT(result, 2, r_names(element_at, model));
  SET_VECTOR_ELT(result, 3, Rf_ScalarInteger((int)mw_model_dimension(model)));
  UNPROTECT(2);
  return result;
}
