#include <limits.h>
#include <math.h>
#include <string.h>

#include "glue.h"

size_t length_of(SEXP x) { return (size_t)Rf_xlength(x); }

const double *as_doubles(SEXP x, const char *what) {
  if (TYPEOF(x) == REALSXP) return REAL_RO(x);
  if (!Rf_isNumeric(x)) {
    fail(MW_ERROR_ARGUMENT, "%s must be numeric, not %s.", what,
         Rf_isFactor(x) ? "a factor" : Rf_type2char(TYPEOF(x)));
  }
  const size_t length = length_of(x);
  const int *integers = TYPEOF(x) == LGLSXP ? LOGICAL_RO(x) : INTEGER_RO(x);
  double *values = (double *)R_alloc(length + 1, sizeof *values);
  for (size_t i = 0; i < length; ++i) values[i] = integers[i] == NA_INTEGER ? NA_REAL : integers[i];
  return values;
}

const double *as_doubles_of_length(SEXP x, size_t length, const char *what) {
  const double *values = as_doubles(x, what);
  if (length_of(x) != length) {
    fail(MW_ERROR_ARGUMENT, "%s must have length %zu, not %zu.", what, length, length_of(x));
  }
  return values;
}

double as_number(SEXP x, const char *what) { return *as_doubles_of_length(x, 1, what); }

static size_t whole(double value, size_t first, const char *what) {
  if (!(value >= (double)first && value <= 0x1p53) || value != floor(value)) {
    fail(MW_ERROR_ARGUMENT, "%s must be a whole number from %zu to 2^53.", what, first);
  }
  return (size_t)value - first;
}

size_t as_count(SEXP x, const char *what) { return whole(as_number(x, what), 0, what); }

size_t as_index(SEXP x, const char *what) { return whole(as_number(x, what), 1, what); }

size_t as_chain(SEXP x) { return Rf_isNull(x) ? MW_ALL_CHAINS : as_index(x, "`chain`"); }

const size_t *as_counts(SEXP x, size_t first, const char *what) {
  const double *values = as_doubles(x, what);
  size_t *counts = (size_t *)R_alloc(length_of(x) + 1, sizeof *counts);
  for (size_t i = 0; i < length_of(x); ++i) counts[i] = whole(values[i], first, what);
  return counts;
}

const char *const *as_texts(SEXP x, const char *what) {
  if (!Rf_isString(x)) {
    fail(MW_ERROR_ARGUMENT, "%s must be text, not %s.", what, Rf_type2char(TYPEOF(x)));
  }
  const char **texts = (const char **)R_alloc(length_of(x) + 1, sizeof *texts);
  for (R_xlen_t i = 0; i < XLENGTH(x); ++i) {
    if (STRING_ELT(x, i) == NA_STRING) fail(MW_ERROR_ARGUMENT, "%s must not be NA.", what);
    texts[i] = Rf_translateCharUTF8(STRING_ELT(x, i));
  }
  return texts;
}

const char *as_text(SEXP x, const char *what) {
  const char *const *texts = as_texts(x, what);
  if (length_of(x) != 1) fail(MW_ERROR_ARGUMENT, "%s must be one string.", what);
  return texts[0];
}

const char *as_text_or_null(SEXP x, const char *what) {
  return Rf_isNull(x) ? NULL : as_text(x, what);
}

const uint8_t *as_bytes(SEXP x, const char *what) {
  if (TYPEOF(x) != RAWSXP) fail(MW_ERROR_ARGUMENT, "%s must be a raw vector.", what);
  return RAW(x);
}

SEXP r_string(const char *text) { return text == NULL ? NA_STRING : Rf_mkCharCE(text, CE_UTF8); }

SEXP r_text(const char *text) { return Rf_ScalarString(r_string(text)); }

SEXP r_doubles(const double *values, size_t count) {
  SEXP result = Rf_allocVector(REALSXP, (R_xlen_t)count);
  if (count > 0) memcpy(REAL(result), values, count * sizeof *values);
  return result;
}

static int extent(size_t size) {
  if (size > INT_MAX) fail(MW_ERROR_MEMORY, "An R array cannot be %zu long in one index.", size);
  return (int)size;
}

SEXP r_sizes(const size_t *sizes, size_t rank) {
  SEXP result = Rf_allocVector(INTSXP, (R_xlen_t)rank);
  for (size_t i = 0; i < rank; ++i) INTEGER(result)[i] = extent(sizes[i]);
  return result;
}

SEXP r_matrix(size_t rows, size_t columns) {
  return Rf_allocMatrix(REALSXP, extent(rows), extent(columns));
}

SEXP r_bytes(mw_bytes *bytes, mw_error *const *error) {
  SEXP handle = PROTECT(own(BYTES, bytes, error));
  const size_t size = mw_bytes_size(bytes);
  SEXP result = PROTECT(Rf_allocVector(RAWSXP, (R_xlen_t)size));
  if (size > 0) memcpy(RAW(result), mw_bytes_data(bytes), size);
  handle_release(handle);
  UNPROTECT(2);
  return result;
}

SEXP r_names(const char *(*name)(const void *source, size_t index), const void *source) {
  size_t count = 0;
  while (name(source, count) != NULL) ++count;
  SEXP names = PROTECT(Rf_allocVector(STRSXP, (R_xlen_t)count));
  for (size_t i = 0; i < count; ++i) SET_STRING_ELT(names, (R_xlen_t)i, r_string(name(source, i)));
  UNPROTECT(1);
  return names;
}
