/* Registers the entry points, and the functions that other packages may call. */
#include "glue.h"

/* After glue.h, which configures R's headers. */
#include <R_ext/Visibility.h>
#include <mixwell_r.h>

#define DESCRIBE_ENTRY(name, count) {#name, (DL_FUNC)(AnyFunction)name, count},
#define OFFER(name) R_RegisterCCallable("mixwell", "mw_" #name, (DL_FUNC)(AnyFunction)mw_##name);

void attribute_visible R_init_mixwell(DllInfo *dll) {
  static const R_CallMethodDef entries[] = {ENTRIES(DESCRIBE_ENTRY){NULL, NULL, 0}};
  R_registerRoutines(dll, NULL, entries, NULL, NULL);
  R_useDynamicSymbols(dll, FALSE);
  R_forceSymbols(dll, TRUE);
  register_saved_class(dll);
  MIXWELL_R_FUNCTIONS(OFFER)
}
