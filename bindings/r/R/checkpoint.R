#' Checkpoints and warm starts
#'
#' A checkpoint holds a sampler's options, its chains and the draws not yet pulled. `mw_resume()`
#' goes on from it exactly as the sampler would have. It needs the same model and data.
#'
#' A warm start holds the positions, metrics and step sizes after warm-up. Passed as the option
#' `warm_start`, it shortens the warm-up of a related model, or of the same one with new data.
#'
#' @inheritParams mw_sampler
#' @param checkpoint The result of `mw_checkpoint()`.
#' @param ... The options `threads` and `progress_interval`, which may change.
#' @return `mw_checkpoint()` and `mw_warm_start()` return plain data, to keep with [saveRDS()].
#'   `mw_resume()` returns a sampler.
#' @export
#' @examples
#' model <- mw_stan("parameters { real x; } model { x ~ std_normal(); }")
#' sampler <- mw_sampler(model, seed = 1)
#' first <- mw_pull(sampler)
#' checkpoint <- mw_checkpoint(sampler)
#' identical(mw_pull(sampler)$draws, mw_pull(mw_resume(model, checkpoint))$draws)
#'
#' mw_sample(model, seed = 2, warm_start = mw_warm_start(sampler))$sampler$chains
mw_checkpoint <- function(sampler) {
  state <- .Call(C_sampler_save, sampler_handle(sampler))
  held <- lapply(held_draws(sampler), function(draws) .Call(C_draws_save, draws))
  structure(list(state = state, held = held), class = "mw_checkpoint")
}

#' @rdname mw_checkpoint
#' @export
mw_resume <- function(model, checkpoint, ...) {
  require_class(checkpoint, "mw_checkpoint", "checkpoint", "mw_checkpoint()")
  options <- new_options(with_threads(list(...)))
  new_sampler(model, options, checkpoint$state, lapply(checkpoint$held, load_draws))
}

#' @rdname mw_checkpoint
#' @export
mw_warm_start <- function(sampler) .Call(C_sampler_warm_start, sampler_handle(sampler))

#' @export
print.mw_checkpoint <- function(x, ...) {
  cat("A Mixwell checkpoint of", length(x$state) + sum(lengths(x$held)), "bytes\n")
  invisible(x)
}
