/* Models as text. */
#include "glue.h"

SEXP program_new(SEXP text, SEXP file) {
  mw_error *err = NULL;
  mw_program *program =
      mw_program_new(as_text(text, "`text`"), as_text_or_null(file, "`file`"), &err);
  SEXP handle = PROTECT(own(PROGRAM, program, &err));
  mw_program_set_messages(program, queue_line, NULL, MW_THREAD_SAFE, &err);
  check(err);
  UNPROTECT(1);
  return handle;
}

SEXP program_set_function(SEXP handle, SEXP name, SEXP sizes, SEXP description) {
  mw_program *program = address_of(handle, PROGRAM);
  keep(handle, description);
  const Callback f = callback_of(description, FUNCTION);
  mw_error *err = NULL;
  mw_program_set_function(program, as_text(name, "A function's name"),
                          as_text_or_null(sizes, "`sizes`"), (mw_function_fn)f.function, f.user,
                          f.flags, &err);
  check(err);
  return R_NilValue;
}

SEXP model_from_program(SEXP program_handle, SEXP data_handle, SEXP options_handle) {
  const mw_program *program = address_of(program_handle, PROGRAM);
  const mw_data *data = address_of(data_handle, DATA);
  const mw_options *options = address_of(options_handle, OPTIONS);
  SEXP model = PROTECT(empty_handle(MODEL));
  keep(model, program_handle);
  Session session;
  begin_session(&session);
  R_SetExternalPtrAddr(model, mw_model_from_program(program, data, options, &session.error));
  end_session(&session);
  UNPROTECT(1);
  return model;
}
