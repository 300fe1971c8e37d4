/* Draws: to and from R's data and files, and their parts. */
#include "glue.h"

SEXP draws_empty(void) { return empty_handle(DRAWS); }

SEXP draws_count(SEXP handle) {
  return Rf_ScalarReal((double)mw_draws_count(address_of(handle, DRAWS)));
}

static const char *column_at(const void *draws, size_t i) { return mw_draws_name(draws, i); }

static const char *variable_at(const void *draws, size_t i) { return mw_draws_variable(draws, i); }

static SEXP array_of(const mw_draws *draws) {
  const size_t sizes[] = {mw_draws_count(draws), mw_draws_chains(draws), mw_draws_columns(draws)};
  mw_error *err = NULL;
  const double *values = mw_draws_values(draws, NULL, &err);
  check(err);
  SEXP array = PROTECT(r_doubles(values, sizes[0] * sizes[1] * sizes[2]));
  Rf_setAttrib(array, R_DimSymbol, PROTECT(r_sizes(sizes, 3)));
  const char *indices[] = {"iteration", "chain", "variable", ""};
  SEXP dimnames = PROTECT(Rf_mkNamed(VECSXP, indices));
  SET_VECTOR_ELT(dimnames, 2, r_names(column_at, draws));
  Rf_setAttrib(array, R_DimNamesSymbol, dimnames);
  UNPROTECT(3);
  return array;
}

static SEXP variables_of(const mw_draws *draws) {
  SEXP names = PROTECT(r_names(variable_at, draws));
  SEXP variables = PROTECT(Rf_allocVector(VECSXP, XLENGTH(names)));
  Rf_setAttrib(variables, R_NamesSymbol, names);
  for (size_t i = 0; i < length_of(names); ++i) {
    mw_error *err = NULL;
    size_t rank = 0;
    const size_t *sizes = mw_draws_sizes(draws, mw_draws_variable(draws, i), &rank, &err);
    check(err);
    SET_VECTOR_ELT(variables, (R_xlen_t)i, r_sizes(sizes, rank));
  }
  UNPROTECT(2);
  return variables;
}

SEXP draws_contents(SEXP handle) {
  const mw_draws *draws = address_of(handle, DRAWS);
  const char *fields[] = {"draws", "variables", "stop_reason", "saved", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, fields));
  SET_VECTOR_ELT(result, 0, array_of(draws));
  SET_VECTOR_ELT(result, 1, variables_of(draws));
  SET_VECTOR_ELT(result, 2, r_text(mw_stop_name(mw_draws_stop_reason(draws))));
  SET_VECTOR_ELT(result, 3, draws_save(handle));
  UNPROTECT(1);
  return result;
}

SEXP draws_from_array(SEXP values, SEXP dim, SEXP names) {
  const size_t *sizes = as_counts(dim, 0, "A size");
  const size_t columns = length_of(names);
  const double *array = as_doubles_of_length(values, sizes[0] * sizes[1] * columns, "The draws");
  const char *const *labels = as_texts(names, "The names of the variables");
  mw_error *err = NULL;
  return own(DRAWS, mw_draws_from_array(array, sizes[0], sizes[1], labels, columns, &err), &err);
}

SEXP draws_to_csv(SEXP handle, SEXP chain, SEXP sampler_handle, SEXP model_name) {
  const mw_draws *draws = address_of(handle, DRAWS);
  const mw_sampler *sampler =
      Rf_isNull(sampler_handle) ? NULL : address_of(sampler_handle, SAMPLER);
  mw_error *err = NULL;
  return r_bytes(
      mw_draws_to_csv(draws, as_index(chain, "`chain`"), MW_CSV_ALL, mw_draws_count(draws), sampler,
                      as_text_or_null(model_name, "`model_name`"), &err),
      &err);
}

SEXP draws_from_csv(SEXP files) {
  mw_error *err = NULL;
  return own(DRAWS, mw_draws_from_csv_files(as_texts(files, "`files`"), length_of(files), &err),
             &err);
}

SEXP draws_join(SEXP handles, SEXP side_by_side) {
  const mw_draws *const *parts = (const mw_draws *const *)addresses_of(handles, DRAWS);
  const size_t count = length_of(handles);
  mw_error *err = NULL;
  return own(DRAWS,
             Rf_asLogical(side_by_side) ? mw_draws_join_chains(parts, count, &err)
                                        : mw_draws_join(parts, count, &err),
             &err);
}

SEXP draws_slice(SEXP handle, SEXP start, SEXP end, SEXP thin) {
  mw_error *err = NULL;
  return own(DRAWS,
             mw_draws_slice(address_of(handle, DRAWS), as_index(start, "`start`"),
                            as_count(end, "`end`"), as_count(thin, "`thin`"), &err),
             &err);
}

SEXP draws_select_chains(SEXP handle, SEXP chains) {
  mw_error *err = NULL;
  return own(DRAWS,
             mw_draws_select_chains(address_of(handle, DRAWS), as_counts(chains, 1, "A chain"),
                                    length_of(chains), &err),
             &err);
}

SEXP draws_select(SEXP handle, SEXP names) {
  mw_error *err = NULL;
  return own(DRAWS, mw_draws_select(address_of(handle, DRAWS), as_text(names, "`variables`"), &err),
             &err);
}

SEXP draws_warmup(SEXP handle, SEXP chain) {
  mw_error *err = NULL;
  return own(DRAWS, mw_draws_warmup(address_of(handle, DRAWS), as_index(chain, "`chain`"), &err),
             &err);
}
