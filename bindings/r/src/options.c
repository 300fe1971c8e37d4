#include <string.h>

#include "glue.h"

/* The library refuses a value of the wrong type, and converts numbers where that is exact. */
static void set_option(mw_options *options, const char *key, SEXP value) {
  mw_error *err = NULL;
  const char *type = mw_option_describe(key, "type", &err);
  check(err);
  if (Rf_isString(value)) {
    mw_options_set_text(options, key, as_text(value, key), &err);
  } else if (TYPEOF(value) == RAWSXP) {
    mw_options_set_bytes(options, key, RAW(value), length_of(value), &err);
  } else if (strcmp(type, "reals") == 0) {
    mw_options_set_reals(options, key, as_doubles(value, key), length_of(value), &err);
  } else {
    mw_options_set_real(options, key, as_number(value, key), &err);
  }
  check(err);
}

SEXP options_new(SEXP values) {
  mw_error *err = NULL;
  mw_options *options = mw_options_new(&err);
  SEXP handle = PROTECT(own(OPTIONS, options, &err));
  SEXP keys = PROTECT(Rf_getAttrib(values, R_NamesSymbol));
  for (R_xlen_t i = 0; i < XLENGTH(values); ++i) {
    set_option(options, Rf_translateCharUTF8(STRING_ELT(keys, i)), VECTOR_ELT(values, i));
  }
  UNPROTECT(2);
  return handle;
}

SEXP options_set_init(SEXP handle, SEXP chain, SEXP name, SEXP values) {
  mw_error *err = NULL;
  mw_options_set_init(address_of(handle, OPTIONS), as_chain(chain), as_text(name, "A name"),
                      as_doubles(values, "A starting value"), length_of(values), &err);
  check(err);
  return R_NilValue;
}
