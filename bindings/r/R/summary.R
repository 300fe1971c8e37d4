#' Summarise a fit
#'
#' @param object An [mw_fit].
#' @inheritParams mw_extract
#' @param statistics Names as in the posterior package: `"mean"`, `"median"`, `"sd"`, `"mad"`,
#'   `"rhat"`, `"ess_bulk"`, `"ess_tail"`, `"ess_mean"`, `"ess_sd"`, `"mcse_mean"`, `"mcse_sd"`,
#'   and for any percentage `"q2.5"`, `"ess_q2.5"` and `"mcse_q2.5"`. By default those that a fit
#'   prints.
#' @param ... Ignored.
#' @return A data frame with a row for each element: its name as `variable`, then the statistics.
#'   One that is undefined is `NaN`, and [mw_undefined_reason()] says why.
#' @export
#' @examples
#' fit <- mw_sample(mw_stan("parameters { vector[2] x; } model { x ~ normal(3, 2); }"), seed = 1)
#' summary(fit)
#' summary(fit, c("x[1]", "lp__"), statistics = c("mean", "mcse_mean", "q2.5", "q97.5"))
summary.mw_fit <- function(object, variables = NULL, statistics = NULL, ...) {
  chkDots(...)
  statistics <- statistics %||% .Call(C_statistic_names)
  values <- as.array(object, variables)
  table <- with_handle(draws_from_array(values), function(draws) {
    .Call(C_draws_summary, draws, statistics)
  })
  columns <- stats::setNames(lapply(seq_along(statistics), function(k) table[, k]), statistics)
  new_data_frame(c(list(variable = dimnames(values)[[3]]), columns))
}

#' Diagnose a fit
#'
#' @inheritParams mw_extract
#' @param fit An [mw_fit].
#' @param diagnostic `"acceptance_rate"`, `"divergences"` or `"ebfmi"`; for an approximation,
#'   `"pareto_k"`, `"log_evidence"` or `"evaluations"`.
#' @param chains Indices of chains, to get a value for each. By default the chains are combined:
#'   the mean acceptance rate, the sum of divergences, and the lowest E-BFMI.
#' @param max_lag The last lag.
#' @return `mw_warnings()` returns a data frame of the problems: each one's `kind`, the `variable`
#'   that it is most about, and a `message` with its cure.
#'
#'   `mw_diagnostic()` returns numbers, with `NaN` where the draws have no such thing.
#'
#'   `mw_autocorrelation()` returns a matrix with a row for each lag from 0 and a column for each
#'   element, averaged over the chains.
#'
#'   `mw_undefined_reason()` says for each element why its R-hat or ESS is undefined, or `NA`.
#' @export
#' @examples
#' funnel <- mw_stan("parameters { real v, x; } model { v ~ normal(0, 3); x ~ normal(0, exp(v)); }")
#' fit <- mw_sample(funnel, seed = 1, diagnose = FALSE)
#' mw_warnings(fit)[c("kind", "variable")]
#' mw_diagnostic(fit, "divergences", chains = 1:4)
#' mw_autocorrelation(fit, max_lag = 3)
#' mw_undefined_reason(fit)
mw_warnings <- function(fit) require_fit(fit)$warnings %||% warnings_of(draws_of(fit))

warnings_of <- function(draws) new_data_frame(.Call(C_draws_warnings, draws))

signal_warnings <- function(fit) {
  found <- fit$warnings
  for (i in seq_along(found$kind)) caution(found$kind[i], found$message[i], found$variable[i])
  fit
}

#' @rdname mw_warnings
#' @export
mw_diagnostic <- function(fit, diagnostic, chains = NULL) {
  draws <- draws_of(fit)
  of_chain <- function(chain) .Call(C_draws_diagnostic, draws, chain, diagnostic)
  if (is.null(chains)) of_chain(NULL) else vapply(chains, of_chain, 0)
}

#' @rdname mw_warnings
#' @export
mw_autocorrelation <- function(fit, variables = NULL, max_lag = min(30, nrow(fit$draws) - 1)) {
  lags <- each_element(fit, variables, function(draws, name) {
    .Call(C_draws_autocorrelation, draws, name, max_lag)
  })
  matrix(unlist(lags), max_lag + 1, dimnames = list(lag = 0:max_lag, variable = names(lags)))
}

#' @rdname mw_warnings
#' @export
mw_undefined_reason <- function(fit, variables = NULL) {
  unlist(each_element(fit, variables, function(draws, name) {
    .Call(C_draws_undefined_reason, draws, name)
  }))
}

each_element <- function(fit, variables, f) {
  values <- as.array(require_fit(fit), variables)
  with_handle(draws_from_array(values), function(draws) {
    sapply(dimnames(values)[[3]], function(name) f(draws, name), simplify = FALSE)
  })
}
