#' Draw from a posterior
#'
#' Finds starting points, warms up, draws, and checks the result.
#'
#' An interrupt discards the run. To keep it, to pull more later or to save a checkpoint, use
#' [mw_sampler()].
#'
#' @param model A model from [mw_model()] or [mw_stan()].
#' @param draws The number of draws of each chain, after thinning. By default 1000.
#' @param ... Options by name, such as `seed`, `chains`, `threads`, `warmup`, `thin`, `keep`,
#'   `sampler` or `target_accept`. [mw_options()] lists them all.
#' @param init Starting values of some or all variables or elements: a named list for all chains,
#'   or an unnamed list with one for each chain. The rest are searched for.
#' @param progress Whether to show a progress bar. It may also be a `function(phase, done, total)`,
#'   where the phase is `"start"`, `"warmup"` or `"sampling"`. If that returns `FALSE`, the run
#'   stops and the draws so far are returned.
#' @param diagnose Whether to check the draws now and signal each problem as a warning. If not,
#'   [mw_warnings()] and printing still check them.
#' @return An [mw_fit].
#' @export
#' @examples
#' model <- mw_stan("
#'   data { int N; vector[N] height; }
#'   parameters { real mu; real<lower=0> sigma; }
#'   model { height ~ normal(mu, sigma); }", data = women)
#' fit <- mw_sample(model, seed = 1)
#' fit
mw_sample <- function(model, draws = NULL, ..., init = NULL, progress = interactive(),
                      diagnose = TRUE) {
  sampler <- mw_sampler(model, ..., init = init)
  on.exit(close_sampler(sampler))
  mw_pull(sampler, draws, progress, diagnose)
}

close_sampler <- function(sampler) lapply(c(sampler$handle, sampler$held), release)
