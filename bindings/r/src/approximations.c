#include <string.h>

#include "glue.h"

SEXP model_approximate(SEXP handle, SEXP method, SEXP draws, SEXP options_handle, SEXP progress) {
  const mw_model *model = address_of(handle, MODEL);
  const mw_options *options = address_of(options_handle, OPTIONS);
  const char *name = as_text(method, "`method`");
  const size_t count = as_count(draws, "`draws`");
  SEXP result = PROTECT(empty_handle(DRAWS));
  Session session;
  begin_session(&session);
  mw_draws *made = NULL;
  if (strcmp(name, "optimize") == 0) {
    made = mw_model_optimize(model, options, report_progress, progress, &session.error);
  } else if (strcmp(name, "laplace") == 0) {
    made = mw_model_laplace(model, count, options, report_progress, progress, &session.error);
  } else {
    made = mw_model_pathfinder(model, count, options, report_progress, progress, &session.error);
  }
  R_SetExternalPtrAddr(result, made);
  end_session(&session);
  UNPROTECT(1);
  return result;
}
