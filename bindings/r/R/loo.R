#' Leave-one-out cross-validation, and comparison of models
#'
#' Estimates how well a model predicts new observations, by Pareto-smoothed importance sampling.
#' The figures are those of the loo package, which is not needed. `mw_loo()` warns of observations
#' whose Pareto k is too high to trust.
#'
#' @param x An [mw_fit], or the pointwise log-likelihoods themselves: an array of iterations, chains
#'   and observations, or a matrix of draws and observations.
#' @param variable The variable that holds each observation's log-likelihood. By default `log_lik`.
#' @param ... Results of `mw_loo()` for the same observations, or one list of them. Name them to
#'   label the result.
#' @return `mw_loo()` returns a list of class `mw_loo`: a matrix of `estimates` with their standard
#'   errors, `mcse_elpd_loo`, a data frame of `pointwise` figures, any `warning`, and the
#'   log-likelihoods as `saved`.
#'
#'   `mw_compare()` returns a data frame with the best model first: how far each one's `elpd_loo`
#'   lies from the best, and the standard error of that paired difference.
#' @export
#' @examples
#' program <- mw_program("
#'   data { int N; vector[N] x, y; }
#'   parameters { real a, b; real<lower=0> sigma; }
#'   model { y ~ normal(a + b * x, sigma); }
#'   generated quantities {
#'     vector[N] log_lik;
#'     for (n in 1:N) log_lik[n] = normal_lpdf(y[n] | a + b * x[n], sigma);
#'   }")
#' loo_on <- function(x) mw_loo(mw_sample(mw_stan(program, list(x = x, y = mtcars$mpg)), seed = 1))
#' weight <- loo_on(mtcars$wt)
#' weight
#' mw_compare(weight = weight, gearing = loo_on(mtcars$drat))
mw_loo <- function(x, variable = NULL) {
  if (!inherits(x, "mw_fit")) x <- log_lik_fit(x)
  result <- with_handle(new_loo(x$saved, variable), function(loo) {
    estimates <- function(names) vapply(names, function(name) .Call(C_loo_estimate, loo, name), 0)
    totals <- c("elpd_loo", "p_loo", "looic")
    each <- c(totals, "mcse_elpd_loo", "pareto_k", "n_eff")
    pointwise <- sapply(each, function(name) .Call(C_loo_pointwise, loo, name), simplify = FALSE)
    list(
      estimates = cbind(Estimate = estimates(totals), SE = estimates(paste0("se_", totals))),
      mcse_elpd_loo = unname(estimates("mcse_elpd_loo")), pointwise = new_data_frame(pointwise),
      warning = .Call(C_loo_warning, loo), saved = x$saved, variable = variable
    )
  })
  if (!is.null(result$warning)) caution("pareto_k", result$warning)
  structure(result, class = "mw_loo")
}

log_lik_fit <- function(x) {
  if (!is.numeric(x) || !length(dim(x)) %in% 2:3) {
    raise("argument", "`x` must be a fit, or an array or a matrix of log-likelihoods.")
  }
  sizes <- if (is.matrix(x)) c(nrow(x), 1, ncol(x)) else dim(x)
  mw_as_fit(array(x, sizes, list(NULL, NULL, sprintf("log_lik[%d]", seq_len(sizes[3])))))
}

new_loo <- function(saved, variable) .Call(C_loo_new, load_draws(saved), variable)

#' @rdname mw_loo
#' @export
mw_compare <- function(...) {
  models <- one_list(list(...))
  labels <- sprintf("model%d", seq_along(models))
  named <- nzchar(names(models) %||% character(length(models)))
  labels[named] <- names(models)[named]
  handles <- lapply(models, function(model) {
    new_loo(require_class(model, "mw_loo", "...", "mw_loo()")$saved, model$variable)
  })
  on.exit(lapply(handles, release))
  differences <- .Call(C_loo_compare, handles)
  totals <- vapply(models, function(model) model$estimates["elpd_loo", ], c(0, 0))
  table <- data.frame(
    model = labels, elpd_diff = differences[, 1], se_diff = differences[, 2],
    elpd_loo = totals[1, ], se_elpd_loo = totals[2, ]
  )[order(-differences[, 1]), ]
  rownames(table) <- NULL
  table
}

#' @export
print.mw_loo <- function(x, ...) {
  writeLines(paste("Leave-one-out cross-validation of", counted(nrow(x$pointwise), "observation")))
  print(round(x$estimates, 1))
  cat(sprintf("The highest Pareto k is %.2f.\n", max(x$pointwise$pareto_k)))
  print_warnings(x$warning)
  invisible(x)
}
