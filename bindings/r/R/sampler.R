#' A sampler to pull draws from
#'
#' A sampler holds running chains, and each pull changes it. The first pull starts and warms up the
#' chains, and later ones go on from there. How the draws are cut into pulls changes none of them.
#'
#' After an interrupt or an error, the sampler still has the draws so far:
#' `mw_pull(sampler, mw_ready(sampler))` returns them, and a longer pull goes on. A sampler does not
#' survive [saveRDS()]; its [mw_checkpoint()] does.
#'
#' A cancelled `mw_pull_until()` also leaves its draws there, and calling it again gives the result
#' of an unbroken call.
#'
#' @inheritParams mw_sample
#' @param sampler The result of `mw_sampler()` or [mw_resume()].
#' @param iterations The most warm-up iterations to run. With 0 it only finds the starts and checks
#'   the gradient.
#' @return `mw_sampler()` returns an object of class `mw_sampler`.
#'
#'   `mw_pull()` and `mw_pull_until()` return an [mw_fit] of the next draws. `mw_warm_up()` returns,
#'   invisibly, one with no draws but with the warnings so far and any kept warm-up.
#'
#'   `mw_ready()` is the number of draws of each chain that a pull would return at once.
#'
#'   `mw_cancel()` stops the running pull, when called from a callback, or else the next one.
#' @export
#' @examples
#' sampler <- mw_sampler(mw_stan("parameters { real x; } model { x ~ std_normal(); }"), seed = 1)
#' first <- mw_pull(sampler, 500)
#' more <- mw_pull(sampler, 1500)
#' mw_join(first, more)
#' sampler
mw_sampler <- function(model, ..., init = NULL) {
  new_sampler(model, new_options(with_threads(with_seed(list(...))), init, model))
}

# `held` has handles of draws that have left the library's sampler and not yet reached the user.
new_sampler <- function(model, options, checkpoint = NULL, held = list()) {
  sampler <- new.env(parent = emptyenv())
  sampler$handle <- .Call(C_sampler_new, model_handle(model), options, checkpoint)
  sampler$elements <- model$elements
  sampler$dimension <- model$dimension
  sampler$held <- held
  structure(sampler, class = "mw_sampler")
}

sampler_handle <- function(sampler) {
  if (!is_alive(require_class(sampler, "mw_sampler", "sampler", "mw_sampler()")$handle)) {
    raise("state", "A sampler does not survive saving. Use mw_checkpoint() and mw_resume().")
  }
  sampler$handle
}

held_draws <- function(sampler) Filter(is_alive, sampler$held)

held_count <- function(sampler) sum(vapply(held_draws(sampler), draw_count, 0))

draw_count <- function(draws) .Call(C_draws_count, draws)

# How many draws must still come from the library's sampler, to make up `draws`.
still_needed <- function(sampler, draws) {
  held <- held_count(sampler)
  if (held > 0 && is.numeric(draws) && isTRUE(draws >= 0)) max(0, draws - held) else draws
}

default_draws <- function() .Call(C_default_draws)

# Calls pull(handle, report, portion), which fills the portion even if it then fails.
advance <- function(sampler, progress, pull) {
  handle <- sampler_handle(sampler)
  portion <- .Call(C_draws_empty)
  sampler$held <- c(sampler$held, portion)
  with_progress(progress, function(report) pull(handle, report, portion))
}

# The first `count` held draws as a fit. They stay held until no warning can keep it from the user.
hand_over <- function(sampler, count, diagnose) {
  parts <- held_draws(sampler)
  draws <- if (length(parts) == 1) parts[[1]] else .Call(C_draws_join, parts, FALSE)
  rest <- list()
  if (draw_count(draws) > count) {
    rest <- list(.Call(C_draws_slice, draws, count + 1, draw_count(draws), 1))
    draws <- .Call(C_draws_slice, draws, 1, count, 1)
  }
  fit <- signal_warnings(new_fit(draws, mw_sampler_info(sampler), diagnose))
  sampler$held <- rest
  fit
}

#' @rdname mw_sampler
#' @export
mw_pull <- function(sampler, draws = NULL, progress = interactive(), diagnose = TRUE) {
  as_flag(diagnose)
  draws <- draws %||% default_draws()
  advance(sampler, progress, function(handle, report, portion) {
    .Call(C_sampler_pull, handle, still_needed(sampler, draws), report, portion)
  })
  hand_over(sampler, draws, diagnose)
}

#' @rdname mw_sampler
#' @export
mw_pull_until <- function(sampler, ess = NULL, rhat = NULL, max_draws = NULL, seconds = NULL,
                          progress = interactive(), diagnose = TRUE) {
  as_flag(diagnose)
  advance_until(sampler, ess, rhat, max_draws, seconds, progress)
  hand_over(sampler, Inf, diagnose)
}

advance_until <- function(sampler, ess, rhat, max_draws, seconds, progress) {
  goal <- list(ess %||% 0, rhat %||% 0, max_draws %||% 0, seconds %||% 0)
  advance(sampler, progress, function(handle, report, portion) {
    .Call(C_sampler_pull_until, handle, goal, report, portion)
  })
}

#' @rdname mw_sampler
#' @export
mw_warm_up <- function(sampler, iterations = 0, progress = interactive()) {
  portion <- advance(sampler, progress, function(handle, report, portion) {
    .Call(C_sampler_warm_up, handle, iterations, report, portion)
  })
  fit <- new_fit(portion, mw_sampler_info(sampler), diagnose = TRUE)
  sampler$held <- utils::head(sampler$held, -1)
  invisible(signal_warnings(fit))
}

#' @rdname mw_sampler
#' @export
mw_ready <- function(sampler) .Call(C_sampler_ready, sampler_handle(sampler)) + held_count(sampler)

#' @rdname mw_sampler
#' @export
mw_cancel <- function(sampler) invisible(.Call(C_sampler_cancel, sampler_handle(sampler)))
