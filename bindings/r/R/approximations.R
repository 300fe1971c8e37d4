#' The mode, and approximations to the posterior
#'
#' `mw_optimize()` finds the mode of the density over the declared values, by L-BFGS.
#' `mw_laplace()` draws from the normal distribution that matches the curvature at the unconstrained
#' mode, and estimates the log evidence; for that, a log density in R must keep its constants.
#' `mw_pathfinder()` makes variational draws. Without a gradient they all use differences.
#'
#' Both approximations warn when their Pareto k says that they cannot be trusted. Either can start
#' the chains of [mw_sample()], through the option `start`.
#'
#' @inheritParams mw_sample
#' @param draws The number of draws. By default 1000.
#' @param ... Options by name: those for which [mw_options()] lists the method.
#' @param init Starting values of some or all variables or elements, as a named list.
#' @return `mw_optimize()` returns a list of the parameters and derived quantities at the mode, in
#'   their declared shapes, with the log density there as the attribute `"log_density"`.
#'
#'   The others return an [mw_fit] of one chain. [mw_diagnostic()] gives its `"pareto_k"` and, for
#'   `mw_laplace()`, its `"log_evidence"`.
#' @export
#' @examples
#' model <- mw_stan("
#'   data { int N; array[N] int y; }
#'   parameters { real<lower=0> rate; }
#'   model { rate ~ gamma(2, 1); y ~ poisson(rate); }", data = list(y = discoveries))
#' mw_optimize(model)
#'
#' laplace <- mw_laplace(model, seed = 1)
#' mw_diagnostic(laplace, "log_evidence")
#' summary(mw_pathfinder(model, seed = 1), statistics = c("mean", "sd"))
mw_optimize <- function(model, ..., init = NULL, progress = FALSE) {
  fit <- approximate("optimize", model, 1, list(...), init, progress, diagnose = TRUE)
  if (nrow(fit$draws) == 0) {
    return(NULL)
  }
  without_draw <- function(x) if (length(dim(x)) > 2) array(x, dim(x)[-1]) else as.vector(x)
  structure(lapply(mw_extract(fit), without_draw), log_density = mw_extract(fit, "lp__"))
}

#' @rdname mw_optimize
#' @export
mw_laplace <- function(model, draws = NULL, ..., init = NULL, progress = FALSE, diagnose = TRUE) {
  approximate("laplace", model, draws, list(...), init, progress, diagnose)
}

#' @rdname mw_optimize
#' @export
mw_pathfinder <- function(model, draws = NULL, ..., init = NULL, progress = FALSE,
                          diagnose = TRUE) {
  approximate("pathfinder", model, draws, list(...), init, progress, diagnose)
}

approximate <- function(method, model, draws, values, init, progress, diagnose) {
  values <- with_threads(with_seed(values))
  options <- new_options(values, init, model)
  draws <- draws %||% default_draws()
  result <- with_progress(progress, function(report) {
    .Call(C_model_approximate, model_handle(model), method, draws, options, report)
  })
  info <- list(method = method, seed = as.double(values[["seed"]]))
  signal_warnings(new_fit(result, info, as_flag(diagnose)))
}
