#include "glue.h"

SEXP sampler_new(SEXP model_handle, SEXP options_handle, SEXP checkpoint) {
  const mw_model *model = address_of(model_handle, MODEL);
  const mw_options *options = address_of(options_handle, OPTIONS);
  const uint8_t *saved = Rf_isNull(checkpoint) ? NULL : as_bytes(checkpoint, "A checkpoint");
  const size_t size = length_of(checkpoint);
  SEXP sampler = PROTECT(empty_handle(SAMPLER));
  keep(sampler, model_handle);
  Session session; /* starting values meet the bounds, which may call a function */
  begin_session(&session);
  R_SetExternalPtrAddr(sampler, saved == NULL
                                    ? mw_sampler_new(model, options, &session.error)
                                    : mw_sampler_load(model, options, saved, size, &session.error));
  end_session(&session);
  UNPROTECT(1);
  return sampler;
}

/* A pull stores its draws in `portion`, an empty handle of the caller's, so that they are not lost
 * when an error or an interrupt then goes on its way. */
static mw_sampler *begin_pull(Session *session, SEXP handle, SEXP progress) {
  mw_sampler *sampler = address_of(handle, SAMPLER);
  begin_session(session);
  mw_sampler_set_progress(sampler, report_progress, progress, &session->error);
  return sampler;
}

static SEXP end_pull(Session *session, mw_sampler *sampler, SEXP portion, mw_draws *draws) {
  R_SetExternalPtrAddr(portion, draws);
  mw_sampler_set_progress(sampler, NULL, NULL, NULL);
  end_session(session);
  return portion;
}

SEXP sampler_pull(SEXP handle, SEXP draws, SEXP progress, SEXP portion) {
  const size_t count = as_count(draws, "`draws`");
  Session session;
  mw_sampler *sampler = begin_pull(&session, handle, progress);
  return end_pull(&session, sampler, portion, mw_sampler_pull(sampler, count, &session.error));
}

SEXP sampler_warm_up(SEXP handle, SEXP iterations, SEXP progress, SEXP portion) {
  const size_t count = as_count(iterations, "`iterations`");
  Session session;
  mw_sampler *sampler = begin_pull(&session, handle, progress);
  return end_pull(&session, sampler, portion, mw_sampler_warm_up(sampler, count, &session.error));
}

SEXP sampler_pull_until(SEXP handle, SEXP goal, SEXP progress, SEXP portion) {
  const double ess = as_number(VECTOR_ELT(goal, 0), "`ess`");
  const double rhat = as_number(VECTOR_ELT(goal, 1), "`rhat`");
  const size_t most = as_count(VECTOR_ELT(goal, 2), "`max_draws`");
  const double seconds = as_number(VECTOR_ELT(goal, 3), "`seconds`");
  Session session;
  mw_sampler *sampler = begin_pull(&session, handle, progress);
  return end_pull(&session, sampler, portion,
                  mw_sampler_pull_until(sampler, ess, rhat, most, seconds, &session.error));
}

SEXP sampler_ready(SEXP handle) {
  return Rf_ScalarReal((double)mw_sampler_ready(address_of(handle, SAMPLER)));
}

SEXP sampler_cancel(SEXP handle) {
  mw_sampler_cancel(address_of(handle, SAMPLER));
  return R_NilValue;
}

/* `size` is the number of values in a point. */
SEXP sampler_ask(SEXP handle, SEXP draws, SEXP size) {
  mw_sampler *sampler = address_of(handle, SAMPLER);
  const size_t count = as_count(draws, "`draws`"), n = as_count(size, "The size");
  size_t *chains = (size_t *)R_alloc(mw_sampler_chains(sampler), sizeof *chains);
  double *points = (double *)R_alloc(mw_sampler_chains(sampler) * n + 1, sizeof *points);
  Session session;
  begin_session(&session);
  const size_t waiting = mw_sampler_ask(sampler, count, chains, points, &session.error);
  end_session(&session);
  if (waiting == 0) return R_NilValue;
  for (size_t i = 0; i < waiting; ++i) ++chains[i];
  const char *fields[] = {"chains", "points", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, fields));
  SET_VECTOR_ELT(result, 0, r_sizes(chains, waiting));
  SET_VECTOR_ELT(result, 1, r_doubles(points, waiting * n));
  UNPROTECT(1);
  return result;
}

SEXP sampler_tell(SEXP handle, SEXP chains, SEXP log_density, SEXP gradient, SEXP size) {
  mw_sampler *sampler = address_of(handle, SAMPLER);
  const size_t count = length_of(chains), n = as_count(size, "The size");
  const size_t *indices = as_counts(chains, 1, "A chain");
  const double *lps = as_doubles_of_length(log_density, count, "`log_density`");
  const double *gradients =
      Rf_isNull(gradient) ? NULL : as_doubles_of_length(gradient, count * n, "`gradient`");
  Session session;
  begin_session(&session);
  mw_sampler_tell(sampler, count, indices, lps, gradients, &session.error);
  end_session(&session);
  return R_NilValue;
}

SEXP sampler_describe(SEXP handle) {
  const mw_sampler *sampler = address_of(handle, SAMPLER);
  const char *fields[] = {"method", "seed", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, fields));
  SET_VECTOR_ELT(result, 0, r_text(mw_sampler_name(sampler)));
  SET_VECTOR_ELT(result, 1, Rf_ScalarReal((double)mw_sampler_seed(sampler)));
  UNPROTECT(1);
  return result;
}

SEXP sampler_statistic(SEXP handle, SEXP name) {
  const mw_sampler *sampler = address_of(handle, SAMPLER);
  const char *statistic = as_text(name, "A statistic");
  SEXP result = Rf_allocVector(REALSXP, (R_xlen_t)mw_sampler_chains(sampler));
  mw_error *err = NULL;
  for (size_t chain = 0; chain < length_of(result); ++chain) {
    REAL(result)[chain] = mw_sampler_statistic(sampler, chain, statistic, &err);
  }
  check(err);
  return result;
}

SEXP sampler_inverse_metric(SEXP handle, SEXP chain, SEXP count) {
  SEXP result = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)as_count(count, "The size")));
  mw_error *err = NULL;
  mw_sampler_inverse_metric(address_of(handle, SAMPLER), as_index(chain, "`chain`"), REAL(result),
                            length_of(result), &err);
  check(err);
  UNPROTECT(1);
  return result;
}

SEXP sampler_save(SEXP handle) {
  mw_error *err = NULL;
  return r_bytes(mw_sampler_save(address_of(handle, SAMPLER), &err), &err);
}

SEXP sampler_warm_start(SEXP handle) {
  mw_error *err = NULL;
  return r_bytes(mw_sampler_warm_start(address_of(handle, SAMPLER), &err), &err);
}
