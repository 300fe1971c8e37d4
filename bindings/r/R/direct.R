#' Independent draws from a one-dimensional density
#'
#' `mw_draw_inverse()` draws by inverse transform, from exactly one of a quantile function, a CDF,
#' or an unnormalised density or its log. `mw_draw_rejection()` draws by rejection under an
#' envelope, and fails if that is ever found below the density.
#'
#' Each function takes a vector and returns a vector of the same length, or is [mw_compiled()].
#'
#' @param count The number of draws.
#' @param quantile,cdf,density,log_density The distribution. Densities need not be normalised.
#' @param lower,upper The interval to draw from. A quantile function takes no finite bounds.
#' @param log_envelope The log of a function that is nowhere below the density.
#' @param propose Turns a vector of uniform numbers into as many draws from the envelope. It may
#'   ignore their values and use R's generator, as in `function(u) rexp(length(u))`.
#' @inheritParams mw_derive
#' @return A vector of draws. From `mw_draw_rejection()` it has the attribute `"acceptance_rate"`.
#' @export
#' @examples
#' x <- mw_draw_inverse(10000, density = sin, lower = 0, upper = pi)
#' hist(x, freq = FALSE)
#' curve(sin(x) / 2, add = TRUE)
#'
#' # A half-normal under an exponential envelope.
#' x <- mw_draw_rejection(10000, function(x) -x^2 / 2, function(x) 0.5 - x, propose = qexp)
#' c(mean(x), attr(x, "acceptance_rate"))
mw_draw_inverse <- function(count, quantile = NULL, cdf = NULL, density = NULL, log_density = NULL,
                            lower = -Inf, upper = Inf, seed = NULL) {
  curves <- list(quantile = quantile, cdf = cdf, density = density, log_density = log_density)
  kind <- names(Filter(Negate(is.null), curves))
  if (length(kind) != 1) {
    raise("argument", "Give exactly one of `quantile`, `cdf`, `density` and `log_density`.")
  }
  curve <- describe_callback(curves[[kind]], kind)
  .Call(C_random_inverse, new_random(seed), kind, curve, lower, upper, count)
}

#' @rdname mw_draw_inverse
#' @export
mw_draw_rejection <- function(count, log_density, log_envelope, propose, seed = NULL) {
  .Call(
    C_random_rejection, new_random(seed), describe_callback(log_density, "log_density"),
    describe_callback(log_envelope, "log_envelope"), describe_callback(propose, "propose"), count
  )
}
