#' The library's distributions
#'
#' Families have Stan's names and arguments, and keep every constant.
#'
#' @inheritParams mw_likelihood
#' @param y The variate.
#' @param ... The family's arguments, by name or in order. Each is a scalar or a vector.
#' @param gradient Whether to add the attribute `"gradient"`: a list of the derivatives with respect
#'   to `y` and each argument.
#' @param count The number of draws.
#' @return `mw_families()` returns a list of each family's arguments. `mw_family_log_density()`
#'   returns the summed log density, and `mw_family_draw()` a vector of draws.
#' @export
#' @examples
#' mw_families()$gamma
#' mw_family_log_density("normal", c(118, 195), mu = c(120, 190), sigma = 10, gradient = TRUE)
#' mw_family_draw("student_t", 5, nu = 3, mu = 0, sigma = 1)
mw_families <- function() sapply(.Call(C_family_names), family_arguments, simplify = FALSE)

family_arguments <- function(family) .Call(C_family_arguments, family)

#' @rdname mw_families
#' @export
mw_family_log_density <- function(family, y, ..., gradient = FALSE) {
  arguments <- c(list(y = y), gatherer(family_arguments(family))(...))
  .Call(C_family_log_density, family, arguments, as_flag(gradient))
}

#' @rdname mw_families
#' @export
mw_family_draw <- function(family, count, ..., seed = NULL) {
  .Call(C_random_draw, new_random(seed), family, gatherer(family_arguments(family))(...), count)
}

new_random <- function(seed) .Call(C_random_new, seed %||% random_seed())
