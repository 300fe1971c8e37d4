#include "glue.h"

/* `values` is a named list of double vectors, and `sizes` has the sizes of each. */
SEXP data_new(SEXP values, SEXP sizes) {
  mw_error *err = NULL;
  mw_data *data = mw_data_new(&err);
  SEXP handle = PROTECT(own(DATA, data, &err));
  SEXP names = PROTECT(Rf_getAttrib(values, R_NamesSymbol));
  for (R_xlen_t i = 0; i < XLENGTH(values); ++i) {
    SEXP shape = VECTOR_ELT(sizes, i);
    note_unseen_memory(length_of(VECTOR_ELT(values, i)) * sizeof(double)); /* the model's copy */
    mw_data_set(data, Rf_translateCharUTF8(STRING_ELT(names, i)), REAL_RO(VECTOR_ELT(values, i)),
                as_counts(shape, 0, "A size"), length_of(shape), &err);
    check(err);
  }
  UNPROTECT(2);
  return handle;
}

/* The array of that name, or as text the reason that it cannot be read. */
static SEXP array_or_fault(const mw_data *data, const char *name) {
  mw_error *err = NULL;
  size_t count = 0, rank = 0;
  const double *values = mw_data_values(data, name, &count, &err);
  const size_t *sizes = mw_data_sizes(data, name, &rank, &err);
  if (err != NULL) {
    SEXP fault = r_text(mw_error_message(err));
    mw_error_free(err);
    return fault;
  }
  SEXP array = PROTECT(r_doubles(values, count));
  SEXP dim = PROTECT(rank > 1 ? r_sizes(sizes, rank) : R_NilValue);
  Rf_setAttrib(array, R_DimSymbol, dim);
  UNPROTECT(2);
  return array;
}

static const char *name_at(const void *data, size_t i) { return mw_data_name(data, i); }

SEXP data_read(SEXP sources) {
  const char *const *paths = as_texts(sources, "`sources`");
  mw_error *err = NULL;
  mw_data *data = mw_data_new(&err);
  SEXP handle = PROTECT(own(DATA, data, &err));
  for (size_t i = 0; i < length_of(sources); ++i) mw_data_read_file(data, paths[i], &err);
  check(err);
  SEXP names = PROTECT(r_names(name_at, data));
  SEXP arrays = PROTECT(Rf_allocVector(VECSXP, XLENGTH(names)));
  Rf_setAttrib(arrays, R_NamesSymbol, names);
  for (size_t i = 0; i < length_of(names); ++i) {
    SET_VECTOR_ELT(arrays, (R_xlen_t)i, array_or_fault(data, mw_data_name(data, i)));
  }
  handle_release(handle);
  UNPROTECT(3);
  return arrays;
}
