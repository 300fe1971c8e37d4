#' Mixwell: Bayesian inference by MCMC
#'
#' Describe a model with [mw_model()] (an R function) or [mw_stan()] (text in the Stan language),
#' and draw from its posterior with [mw_sample()]. The result is an [mw_fit].
#' `vignette("mixwell")` works through three examples.
#'
#' @section Conditions:
#' Mixwell's errors have the classes `mixwell_error` and `mixwell_error_<kind>`, where the kind is
#' one such as `argument`, `option`, `data`, `program`, `start` or `improper`. Its warnings have the
#' classes `mixwell_warning` and `mixwell_warning_<kind>`, such as `rhat`, `ess` or `divergences`,
#' and the field `variable`. An error or an interrupt in a callback arrives as it was signalled.
#'
#' @section Random numbers:
#' Without a `seed`, each function takes one from R's generator, so [set.seed()] fixes a run.
#' Inside a callback, R's generator is seeded from the run's seed, the chain and the place in the
#' run. A callback may therefore call [rnorm()] and the like, and the run is still reproducible.
#' Your own generator is put back afterwards.
#'
#' @section Threads:
#' Model text and thread-safe compiled callbacks run their chains on `getOption("mc.cores", 2)`
#' threads, unless `threads` is given. R functions always run on R's own thread. Threads change no
#' draw, and none outlives a call, so forking is safe.
#'
#' @useDynLib mixwell, .registration = TRUE, .fixes = "C_"
#' @keywords internal
"_PACKAGE"
