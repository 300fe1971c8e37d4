/* What the library says of itself. */
#include "glue.h"

typedef const char *(*Lister)(size_t index);

static const char *listed_at(const void *lister, size_t i) { return (*(const Lister *)lister)(i); }

static SEXP listed(Lister lister) { return r_names(listed_at, &lister); }

static SEXP checked_text(const char *text, mw_error *const *error) {
  check(*error);
  return r_text(text);
}

SEXP library_version(void) {
  const char *fields[] = {"version", "instruction_set", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, fields));
  mw_error *err = NULL;
  SET_VECTOR_ELT(result, 0, r_text(mw_version()));
  SET_VECTOR_ELT(result, 1, checked_text(mw_instruction_set(&err), &err));
  UNPROTECT(1);
  return result;
}

SEXP default_draws(void) { return Rf_ScalarInteger(MW_DEFAULT_DRAWS); }

SEXP option_keys(void) { return listed(mw_option_key); }

SEXP option_describe(SEXP key, SEXP field) {
  mw_error *err = NULL;
  return checked_text(mw_option_describe(as_text(key, "A key"), as_text(field, "A field"), &err),
                      &err);
}

SEXP statistic_names(void) { return listed(mw_statistic_name); }

SEXP function_names(void) { return listed(mw_function_name); }

SEXP function_signatures(SEXP name) {
  mw_error *err = NULL;
  return checked_text(mw_function_signatures(as_text(name, "`name`"), &err), &err);
}

SEXP family_names(void) { return listed(mw_family_name); }

static const char *argument_at(const void *family, size_t i) {
  return mw_family_argument(family, i);
}

SEXP family_arguments(SEXP family) {
  const char *name = as_text(family, "`family`");
  if (mw_family_argument(name, 0) == NULL) { /* for the library's refusal, with the nearest name */
    mw_error *err = NULL;
    mw_likelihood_free(mw_likelihood_new(name, NULL, NULL, 0, NULL, NULL, &err));
    check(err);
  }
  return r_names(argument_at, name);
}
