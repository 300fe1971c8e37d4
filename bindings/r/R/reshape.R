#' Parts of a fit, and fits joined together
#'
#' `subset()` takes variables or chains, and `window()` a range of iterations. `mw_join()` puts
#' portions of the same chains end to end, and `mw_join_chains()` different chains side by side.
#' `mw_warmup_draws()` returns one chain's warm-up, if the option `keep_warmup` kept it.
#'
#' @param x,fit An [mw_fit].
#' @param variables Names of the variables or elements to keep, beside the sampler's columns.
#' @param chains,chain Indices of chains, from 1.
#' @param start,end,thin The first and last iteration, and the step between those that are kept.
#' @param ... For the joins, fits or one list of them. Otherwise ignored.
#' @return An [mw_fit].
#' @export
#' @examples
#' model <- mw_stan("parameters { vector[3] x; } model { x ~ std_normal(); }")
#' fit <- mw_sample(model, seed = 1, keep_warmup = TRUE)
#' window(subset(fit, "x[2]", chains = 1:3), start = 101, thin = 2)
#' dim(as.array(mw_warmup_draws(fit, chain = 1)))
#'
#' # Chains that run apart, as on a cluster, are those of one larger run.
#' parts <- lapply(1:4, function(k) mw_sample(model, seed = 1, chains = 1, first_chain = k))
#' identical(mw_join_chains(parts)$draws, fit$draws)
subset.mw_fit <- function(x, variables = NULL, chains = NULL, ...) {
  chkDots(...)
  if (!is.null(variables)) x <- new_fit(.Call(C_draws_select, draws_of(x), joined(variables)))
  if (!is.null(chains)) x <- new_fit(.Call(C_draws_select_chains, draws_of(x), chains))
  x
}

#' @rdname subset.mw_fit
#' @importFrom stats window
#' @export
window.mw_fit <- function(x, start = 1, end = nrow(x$draws), thin = 1, ...) {
  chkDots(...)
  new_fit(.Call(C_draws_slice, draws_of(x), start, end, thin))
}

#' @rdname subset.mw_fit
#' @export
mw_join <- function(...) join_fits(list(...), side_by_side = FALSE)

#' @rdname subset.mw_fit
#' @export
mw_join_chains <- function(...) join_fits(list(...), side_by_side = TRUE)

# Arguments given one by one, or as one plain list.
one_list <- function(arguments) {
  is_bare <- length(arguments) == 1 && is.list(arguments[[1]]) && !is.object(arguments[[1]])
  if (is_bare) arguments[[1]] else arguments
}

join_fits <- function(fits, side_by_side) {
  new_fit(.Call(C_draws_join, lapply(one_list(fits), draws_of), side_by_side))
}

#' @rdname subset.mw_fit
#' @export
mw_warmup_draws <- function(fit, chain = 1) {
  new_fit(.Call(C_draws_warmup, draws_of(fit), chain))
}
