/* R leaves a failed or interrupted function by longjmp, which must not cross the library's frames.
 * The jump is held up at the callback, which aborts, and goes on once the library has returned. */
#include <Rversion.h>
#include <setjmp.h>

#include "glue.h"

enum { KEPT_JUMP, KEPT_SEED, KEPT_COUNT };

static Session *current = NULL;

void begin_session(Session *session) {
  SEXP kept = PROTECT(Rf_allocVector(VECSXP, KEPT_COUNT)); /* until end_session */
  SET_VECTOR_ELT(kept, KEPT_JUMP, R_MakeUnwindCont());
  *session = (Session){.outer = current, .kept = kept};
  current = session;
}

enum { LECUYER_INVERSION_REJECTION = 10407, SEED_WORDS = 6 };

static SEXP global_seed(void) {
#if R_VERSION >= R_Version(4, 5, 0)
  return R_getVarEx(R_SeedsSymbol, R_GlobalEnv, FALSE, R_NilValue);
#else
  return Rf_findVarInFrame(R_GlobalEnv, R_SeedsSymbol);
#endif
}

/* A .Random.seed that may be overwritten. The user's own is put aside first. */
static int *writable_seed(void) {
  if (VECTOR_ELT(current->kept, KEPT_SEED) == R_NilValue) {
    GetRNGstate(); /* so that there is a state to come back to, which names the user's generator */
    PutRNGstate();
    SET_VECTOR_ELT(current->kept, KEPT_SEED, global_seed());
  }
  SEXP seed = global_seed();
  if (TYPEOF(seed) != INTSXP || XLENGTH(seed) != 1 + SEED_WORDS || MAYBE_SHARED(seed)) {
    seed = PROTECT(Rf_allocVector(INTSXP, 1 + SEED_WORDS));
    Rf_defineVar(R_SeedsSymbol, seed, R_GlobalEnv);
    UNPROTECT(1);
  }
  return INTEGER(seed);
}

/* Chains take turns by the clock, so callbacks that shared R's stream would get other numbers in
 * each run. Each call seeds R's generator from its own stream instead. L'Ecuyer's is the one whose
 * state is small enough for that. */
static void seed_from(mw_call *call) {
  enum { BITS = 26 };
  int *words = writable_seed();
  words[0] = LECUYER_INVERSION_REJECTION;
  mw_random *random = mw_call_random(call);
  for (int i = 1; i <= SEED_WORDS; i += 2) {
    const int64_t bits = (int64_t)(mw_random_uniform(random) * 0x1p52);
    words[i] = 1 + (int)(bits >> BITS);
    words[i + 1] = 1 + (int)(bits & ((1 << BITS) - 1));
  }
}

typedef struct {
  mw_status (*body)(void *data);
  void *data;
  mw_status status;
} Task;

static SEXP run_task(void *data) {
  Task *task = data;
  const void *scratch = vmaxget();
  show_lines();
  if (current->call != NULL) seed_from(current->call);
  task->status = task->body(task->data);
  vmaxset(scratch);
  return R_NilValue;
}

static void hold_jump(void *landing, Rboolean jump) {
  if (jump) longjmp(*(jmp_buf *)landing, 1);
}

mw_status run_protected(mw_status (*body)(void *data), void *data, mw_call *call) {
  if (current->jumped) return MW_ABORT;
  jmp_buf landing;
  if (setjmp(landing) != 0) {
    current->jumped = true;
    return MW_ABORT;
  }
  Task task = {body, data, MW_OK};
  current->call = call;
  R_UnwindProtect(run_task, &task, hold_jump, &landing, VECTOR_ELT(current->kept, KEPT_JUMP));
  return task.status;
}

static mw_status do_nothing(void *data) {
  (void)data;
  return MW_OK;
}

void end_session(Session *session) {
  run_protected(do_nothing, NULL, NULL); /* shows the last printed lines */
  current = session->outer;
  SEXP seed = VECTOR_ELT(session->kept, KEPT_SEED);
  if (seed != R_NilValue) Rf_defineVar(R_SeedsSymbol, seed, R_GlobalEnv);
  if (session->jumped) {
    drop_lines();
    mw_error_free(session->error);
    R_ContinueUnwind(VECTOR_ELT(session->kept, KEPT_JUMP));
  }
  UNPROTECT(1);
  check(session->error);
}

typedef struct {
  SEXP function;
  double state[3];
} Report;

static mw_status send_report(void *data) {
  const Report *report = data;
  R_CheckUserInterrupt();
  if (report->function == R_NilValue) return MW_OK;
  SEXP call = PROTECT(Rf_lang2(report->function, PROTECT(r_doubles(report->state, 3))));
  const bool go_on = Rf_asLogical(Rf_eval(call, R_BaseEnv));
  UNPROTECT(2);
  return go_on ? MW_OK : MW_ABORT;
}

mw_status report_progress(void *user, int32_t phase, uint64_t done, uint64_t total) {
  Report report = {user, {phase, (double)done, (double)total}};
  return run_protected(send_report, &report, NULL);
}

SEXP call_chain(void) {
  if (current == NULL || current->call == NULL) return Rf_ScalarInteger(NA_INTEGER);
  return Rf_ScalarInteger((int)mw_call_chain(current->call) + 1);
}
