#' Evaluate the model yourself: ask and tell
#'
#' With a model whose `log_density` is `NULL`, you run the loop. Ask for the points that the chains
#' are waiting on, evaluate them in any way, and tell the results in any order. The draws are those
#' that a callback would give. For a plain vectorised function, `mw_model(vectorised = TRUE)` is
#' simpler.
#'
#' @inheritParams mw_sampler
#' @param draws How many draws each chain should have ready. By default 1000.
#' @param chains Some or all of the chains that `mw_ask()` returned.
#' @param log_density Their log densities, with `-Inf` to reject.
#' @param gradient A matrix of their gradients, with a row for each, if the model has them.
#' @return `mw_ask()` returns a list of the waiting `chains` and their `points`, a matrix with a
#'   row for each. It returns `NULL` once the draws are ready for [mw_pull()], or if the run has
#'   stopped early. `mw_tell()` returns nothing.
#' @export
#' @examples
#' sampler <- mw_sampler(mw_model("vector[2] x;", NULL, gradient = TRUE), seed = 1)
#' while (!is.null(asked <- mw_ask(sampler, 500))) {
#'   mw_tell(sampler, asked$chains, -rowSums(asked$points^2) / 2, -asked$points)
#' }
#' mw_pull(sampler, 500)
mw_ask <- function(sampler, draws = NULL) {
  handle <- sampler_handle(sampler)
  needed <- still_needed(sampler, draws %||% default_draws())
  asked <- .Call(C_sampler_ask, handle, needed, length(sampler$elements))
  if (!is.null(asked)) {
    names <- list(NULL, sampler$elements)
    asked$points <- matrix(asked$points, length(asked$chains), byrow = TRUE, dimnames = names)
  }
  asked
}

#' @rdname mw_ask
#' @export
mw_tell <- function(sampler, chains, log_density, gradient = NULL) {
  handle <- sampler_handle(sampler)
  size <- length(sampler$elements)
  if (!is.null(gradient)) {
    rows <- if (is.matrix(gradient) || size == 1) NROW(gradient) else 1
    if (rows != length(chains)) raise("argument", "`gradient` must have a row for each chain.")
    require_order(gradient, sampler$elements)
    gradient <- t(gradient)
  }
  invisible(.Call(C_sampler_tell, handle, chains, log_density, gradient, size))
}
