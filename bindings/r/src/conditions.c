#include <stdarg.h>
#include <stdio.h>

#include "glue.h"

static void NORET raise_error(int32_t code, SEXP message) {
  PROTECT(message);
  SEXP kind = PROTECT(r_text(mw_error_name(code)));
  SEXP package = PROTECT(R_FindNamespace(PROTECT(Rf_mkString("mixwell"))));
  Rf_eval(PROTECT(Rf_lang3(Rf_install("raise"), kind, message)), package);
  Rf_error("raise() returned");
}

void fail(int32_t code, const char *format, ...) {
  char message[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  raise_error(code, r_text(message));
}

void check(mw_error *error) {
  if (error == NULL) return;
  const int32_t code = mw_error_code(error);
  SEXP message = r_text(mw_error_message(error));
  mw_error_free(error);
  raise_error(code, message);
}
