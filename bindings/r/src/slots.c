#include <string.h>

#include "glue.h"

enum { SLOT_NAME, SLOT_SHAPE };
enum { SHAPE_OFFSET, SHAPE_LENGTH, SHAPE_SIZES };

typedef struct {
  SEXP name; /* a symbol, or R's NULL */
  size_t offset;
  size_t length;
  const int *sizes;
  size_t rank;
} Slot;

static Slot slot_at(SEXP slots, size_t index) {
  SEXP slot = VECTOR_ELT(slots, (R_xlen_t)index);
  SEXP shape = VECTOR_ELT(slot, SLOT_SHAPE);
  const int *numbers = INTEGER_RO(shape);
  return (Slot){VECTOR_ELT(slot, SLOT_NAME), (size_t)numbers[SHAPE_OFFSET],
                (size_t)numbers[SHAPE_LENGTH], numbers + SHAPE_SIZES,
                length_of(shape) - SHAPE_SIZES};
}

/* The slot's `dim` in R, or R's NULL for a plain vector. */
static SEXP dim_of(Slot slot, Batch batch) {
  const size_t rank = batch.vectorised + slot.rank;
  if (rank < 2) return R_NilValue;
  SEXP dim = Rf_allocVector(INTSXP, (R_xlen_t)rank);
  INTEGER(dim)[0] = (int)batch.points;
  memcpy(INTEGER(dim) + batch.vectorised, slot.sizes, slot.rank * sizeof(int));
  return dim;
}

SEXP slots_to_arguments(SEXP slots, const double *x, Batch batch) {
  SEXP arguments = R_NilValue;
  for (size_t index = length_of(slots); index-- > 0;) {
    const Slot slot = slot_at(slots, index);
    PROTECT(arguments);
    SEXP value = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)(slot.length * batch.points)));
    double *next = REAL(value);
    for (size_t i = slot.offset; i < slot.offset + slot.length; ++i) {
      for (size_t point = 0; point < batch.points; ++point) *next++ = x[point * batch.stride + i];
    }
    SEXP dim = dim_of(slot, batch);
    if (dim != R_NilValue) {
      Rf_setAttrib(value, R_DimSymbol, PROTECT(dim));
      UNPROTECT(1);
    }
    arguments = Rf_cons(value, arguments);
    SET_TAG(arguments, slot.name);
    UNPROTECT(2);
  }
  return arguments;
}

static const double *scatter(const double *next, Slot slot, double *out, Batch batch) {
  for (size_t i = slot.offset; i < slot.offset + slot.length; ++i) {
    for (size_t point = 0; point < batch.points; ++point) out[point * batch.stride + i] = *next++;
  }
  return next;
}

/* The search starts at `hint`, so that names in their usual order are found at once. */
static R_xlen_t position_of(SEXP name, SEXP names, size_t hint) {
  const size_t count = length_of(names);
  for (size_t i = 0; i < count; ++i) {
    const R_xlen_t at = (R_xlen_t)((hint + i) % count);
    if (STRING_ELT(names, at) == PRINTNAME(name)) return at;
  }
  return -1;
}

/* A transposed matrix has the right length, and would be read wrongly. */
static bool has_other_dim(SEXP value, SEXP dim) {
  SEXP given = Rf_getAttrib(value, R_DimSymbol);
  return dim != R_NilValue && length_of(given) == length_of(dim) &&
         memcmp(INTEGER(given), INTEGER(dim), length_of(dim) * sizeof(int)) != 0;
}

static void store_item(SEXP item, Slot slot, double *out, Batch batch, const char *what) {
  const size_t length = slot.length * batch.points;
  const char *name = CHAR(PRINTNAME(slot.name));
  if (!Rf_isNumeric(item) || length_of(item) != length) {
    fail(MW_ERROR_ARGUMENT, "%s must have a numeric `%s` of length %zu.", what, name, length);
  }
  if (has_other_dim(item, PROTECT(dim_of(slot, batch)))) {
    fail(MW_ERROR_ARGUMENT, "%s has a `%s` with the wrong dimensions.", what, name);
  }
  UNPROTECT(1);
  scatter(as_doubles(item, what), slot, out, batch);
}

static void store_list(SEXP list, SEXP slots, double *out, Batch batch, bool partial,
                       const char *what) {
  SEXP names = PROTECT(Rf_getAttrib(list, R_NamesSymbol));
  size_t found = 0;
  for (size_t index = 0; index < length_of(slots); ++index) {
    const Slot slot = slot_at(slots, index);
    const R_xlen_t at = position_of(slot.name, names, found);
    if (at >= 0) {
      store_item(VECTOR_ELT(list, at), slot, out, batch, what);
      ++found;
    } else if (!partial) {
      fail(MW_ERROR_ARGUMENT, "%s is a list without `%s`.", what, CHAR(PRINTNAME(slot.name)));
    }
  }
  if (found != length_of(list)) {
    fail(MW_ERROR_ARGUMENT, "%s is a list with an unknown, repeated or missing name.", what);
  }
  UNPROTECT(1);
}

/* A vector's names, or a matrix's column names as deriv() gives them, if they are the slots'. */
static SEXP slot_names_of(SEXP value, SEXP slots) {
  SEXP names = Rf_isMatrix(value) ? Rf_GetColNames(Rf_getAttrib(value, R_DimNamesSymbol))
                                  : Rf_getAttrib(value, R_NamesSymbol);
  if (length_of(names) != length_of(slots)) return R_NilValue;
  for (size_t index = 0; index < length_of(slots); ++index) {
    const Slot slot = slot_at(slots, index);
    if (slot.length != 1 || position_of(slot.name, names, index) < 0) return R_NilValue;
  }
  return names;
}

/* Whether `label` is what c(name = ...) calls the slot's first value. */
static bool labels_start(SEXP label, Slot slot) {
  const char *name = CHAR(PRINTNAME(slot.name));
  const size_t size = strlen(name);
  return strncmp(CHAR(label), name, size) == 0 &&
         strcmp(CHAR(label) + size, slot.length == 1 ? "" : "1") == 0;
}

/* c(b = ..., a = ...) has the right length, and would be read wrongly. */
static void require_order(SEXP labels, SEXP slots, const char *what) {
  size_t start = 0;
  for (size_t index = 0; start < length_of(labels); ++index) {
    const Slot slot = slot_at(slots, index);
    const bool in_place = labels_start(STRING_ELT(labels, (R_xlen_t)start), slot);
    for (R_xlen_t i = 0; !in_place && i < XLENGTH(labels); ++i) {
      if (labels_start(STRING_ELT(labels, i), slot)) {
        fail(MW_ERROR_ARGUMENT, "%s has `%s` out of order. Return a list, or remove the names.",
             what, CHAR(PRINTNAME(slot.name)));
      }
    }
    start += slot.length;
  }
}

void store_in_slots(SEXP value, SEXP slots, double *out, Batch batch, bool partial,
                    const char *what) {
  if (TYPEOF(value) == VECSXP) {
    store_list(value, slots, out, batch, partial, what);
    return;
  }
  const size_t count = length_of(slots);
  size_t length = 0;
  for (size_t index = 0; index < count; ++index) length += slot_at(slots, index).length;
  const double *values = as_doubles_of_length(value, length * batch.points, what);
  if (batch.vectorised && Rf_isMatrix(value) && (size_t)Rf_nrows(value) != batch.points) {
    fail(MW_ERROR_ARGUMENT, "%s must have one row for each point.", what);
  }
  if (count == 1 && Rf_isArray(value)) {
    store_item(value, slot_at(slots, 0), out, batch, what);
    return;
  }
  SEXP names = slot_names_of(value, slots);
  if (names == R_NilValue && count > 1 && batch.points == 1) {
    require_order(Rf_getAttrib(value, R_NamesSymbol), slots, what);
  }
  const double *next = values;
  for (size_t index = 0; index < count; ++index) {
    const Slot slot = slot_at(slots, index);
    if (names != R_NilValue) next = values + position_of(slot.name, names, index) * batch.points;
    next = scatter(next, slot, out, batch);
  }
}
