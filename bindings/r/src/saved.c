/* A fit's saved draws: a raw vector that is only written when R first looks at its bytes, as
 * saveRDS() does. Until then it holds the draws' handle, so that making and using a fit copies
 * nothing. What R serialises is a plain raw vector. */
#include "glue.h"

/* After glue.h, which configures R's headers. */
#include <R_ext/Altrep.h>

static R_altrep_class_t saved_class;

static SEXP bytes_of(SEXP saved) {
  if (R_altrep_data2(saved) == R_NilValue) {
    PROTECT(saved);
    mw_error *err = NULL;
    const mw_draws *draws = address_of(R_altrep_data1(saved), DRAWS);
    R_set_altrep_data2(saved, r_bytes(mw_draws_save(draws, &err), &err));
    R_set_altrep_data1(saved, R_NilValue);
    UNPROTECT(1);
  }
  return R_altrep_data2(saved);
}

static R_xlen_t saved_length(SEXP saved) { return XLENGTH(bytes_of(saved)); }

static void *saved_data(SEXP saved, Rboolean writable) {
  (void)writable;
  return RAW(bytes_of(saved));
}

void register_saved_class(DllInfo *dll) {
  saved_class = R_make_altraw_class("saved_draws", "mixwell", dll);
  R_set_altrep_Length_method(saved_class, saved_length);
  R_set_altvec_Dataptr_method(saved_class, saved_data);
}

/* The result shares the handle, so only the garbage collector may free that. */
SEXP draws_save(SEXP handle) { return R_new_altrep(saved_class, handle, R_NilValue); }

/* The handle that `saved` still holds, or R's NULL. */
SEXP draws_unsaved(SEXP saved) {
  return R_altrep_inherits(saved, saved_class) ? R_altrep_data1(saved) : R_NilValue;
}

SEXP draws_load(SEXP saved) {
  note_unseen_memory(length_of(saved));
  mw_error *err = NULL;
  return own(DRAWS, mw_draws_load(as_bytes(saved, "Saved draws"), length_of(saved), &err), &err);
}
