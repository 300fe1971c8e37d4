#include "glue.h"

static Kind kind_of(SEXP handle) { return (Kind)Rf_asInteger(R_ExternalPtrTag(handle)); }

static void release(SEXP handle) {
  void *address = R_ExternalPtrAddr(handle);
  R_ClearExternalPtr(handle);
  switch (kind_of(handle)) {
    case BYTES: mw_bytes_free(address); break;
    case DATA: mw_data_free(address); break;
    case DRAWS: mw_draws_free(address); break;
    case LIKELIHOOD: mw_likelihood_free(address); break;
    case LOO: mw_loo_free(address); break;
    case MODEL: mw_model_free(address); break;
    case OPTIONS: mw_options_free(address); break;
    case PROGRAM: mw_program_free(address); break;
    case RANDOM: mw_random_free(address); break;
    case SAMPLER: mw_sampler_free(address); break;
  }
}

SEXP empty_handle(Kind kind) {
  SEXP handle = PROTECT(R_MakeExternalPtr(NULL, PROTECT(Rf_ScalarInteger(kind)), R_NilValue));
  R_RegisterCFinalizerEx(handle, release, TRUE);
  UNPROTECT(2);
  return handle;
}

SEXP own(Kind kind, void *address, mw_error *const *error) {
  check(*error);
  SEXP handle = empty_handle(kind);
  R_SetExternalPtrAddr(handle, address);
  return handle;
}

static bool is_alive(SEXP handle) {
  return TYPEOF(handle) == EXTPTRSXP && R_ExternalPtrAddr(handle) != NULL;
}

void *address_of(SEXP handle, Kind kind) {
  if (!is_alive(handle) || kind_of(handle) != kind) {
    fail(MW_ERROR_ARGUMENT, "This object was altered, or was not made by Mixwell.");
  }
  return R_ExternalPtrAddr(handle);
}

void *const *addresses_of(SEXP handles, Kind kind) {
  void **addresses = (void **)R_alloc(length_of(handles) + 1, sizeof *addresses);
  for (R_xlen_t i = 0; i < XLENGTH(handles); ++i) {
    addresses[i] = address_of(VECTOR_ELT(handles, i), kind);
  }
  return addresses;
}

void keep(SEXP handle, SEXP object) {
  R_SetExternalPtrProtected(handle, Rf_cons(object, R_ExternalPtrProtected(handle)));
}

void note_unseen_memory(size_t bytes) {
  static const size_t between_collections = (size_t)256 << 20;
  static size_t unseen = 0;
  unseen += bytes;
  if (unseen < between_collections) return;
  unseen = 0;
  R_gc();
}

SEXP handle_is_alive(SEXP handle) { return Rf_ScalarLogical(is_alive(handle)); }

SEXP handle_release(SEXP handle) {
  if (is_alive(handle)) release(handle);
  return R_NilValue;
}
