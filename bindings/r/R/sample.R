#' Draw from a posterior
#'
#' Finds starting points, warms up, draws, and checks the result. `mw_sample()` makes a given
#' number of draws. `mw_sample_until()` goes on until every kept variable has enough effective
#' draws and a low enough R-hat, or a limit is reached; the fit's `stop_reason` says which.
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
#' @param ess,rhat The least bulk and tail effective sample size, and the highest R-hat. By
#'   default, the levels at which warnings stop.
#' @param max_draws,seconds Limits on the draws of each chain and on the time, start and warm-up
#'   included. By default 100,000 draws, and no time limit.
#' @return An [mw_fit].
#' @export
#' @examples
#' model <- mw_stan("
#'   data { int N; vector[N] height; }
#'   parameters { real mu; real<lower=0> sigma; }
#'   model { height ~ normal(mu, sigma); }", data = women)
#' fit <- mw_sample(model, seed = 1)
#' fit
#'
#' enough <- mw_sample_until(model, ess = 5000, seconds = 10, seed = 1)
#' enough$stop_reason
#' summary(enough, statistics = c("mean", "ess_bulk", "ess_tail"))
mw_sample <- function(model, draws = NULL, ..., init = NULL, progress = interactive(),
                      diagnose = TRUE) {
  sampler <- mw_sampler(model, ..., init = init)
  on.exit(close_sampler(sampler))
  mw_pull(sampler, draws, progress, diagnose)
}

#' @rdname mw_sample
#' @export
mw_sample_until <- function(model, ..., ess = NULL, rhat = NULL, max_draws = NULL, seconds = NULL,
                            init = NULL, progress = interactive(), diagnose = TRUE) {
  sampler <- mw_sampler(model, ..., init = init)
  on.exit(close_sampler(sampler))
  as_flag(diagnose)
  ending <- advance_until(sampler, ess, rhat, max_draws, seconds, progress)
  # A cancelled pull leaves its draws in the sampler. The last portion says why the run stopped.
  if (draw_count(ending) == 0) {
    left <- advance(sampler, FALSE, function(handle, report, portion) {
      .Call(C_sampler_pull, handle, mw_ready(sampler), report, portion)
    })
    sampler$held <- list(left, ending)
  }
  hand_over(sampler, Inf, diagnose)
}

close_sampler <- function(sampler) lapply(c(sampler$handle, sampler$held), release)
