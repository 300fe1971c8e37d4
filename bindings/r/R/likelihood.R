#' Prepared likelihoods
#'
#' `mw_likelihood()` checks and reduces the observations once, and returns their log-likelihood as
#' a function of the family's free arguments. That runs on SIMD kernels, keeps every constant, and
#' can give its gradient. `mw_mixture()` does the same for a mixture of likelihoods of the same
#' observations.
#'
#' Each argument is a scalar, or has a value for each observation. One outside its domain, such as
#' a negative scale, gives `-Inf`.
#'
#' @param family A name from [mw_families()], which are Stan's.
#' @param y The observations.
#' @param ... For `mw_likelihood()`, arguments that are data too, by name, such as a binomial's
#'   trials. For `mw_mixture()`, the components or one list of them. For the others, the
#'   likelihood's arguments.
#' @param name What errors call the observations.
#' @param likelihood The result of `mw_likelihood()` or `mw_mixture()`.
#' @inheritParams mw_derive
#' @return `mw_likelihood()` and `mw_mixture()` return a function of the free arguments and of
#'   `gradient`. With `gradient = TRUE`, its result has the attribute `"gradient"`: a list of the
#'   derivatives by argument. A mixture's arguments are `weight_1`, `weight_2` and so on, which sum
#'   to 1, then each component's, as in `mu_1`, `sigma_1`, `mu_2`, `sigma_2`.
#'
#'   `mw_pointwise()` returns each observation's log-likelihood, `mw_simulate()` a predictive draw
#'   for each, and `mw_membership()` a matrix of each one's probability of each component.
#' @export
#' @examples
#' normal <- mw_likelihood("normal", faithful$waiting)
#' normal(mu = 70, sigma = 14, gradient = TRUE)
#' model <- mw_model("real mu; real<lower=0> sigma;",
#'   function(mu, sigma) normal(mu, sigma, gradient = TRUE),
#'   gradient = TRUE
#' )
#' mw_sample(model, seed = 1)
#'
#' mixture <- mw_mixture(normal, normal)
#' mixture
#' head(mw_membership(mixture, 0.36, 0.64, 55, 6, 80, 6))
#' head(mw_pointwise(normal, mu = 70, sigma = 14))
#' head(mw_simulate(normal, mu = 70, sigma = 14))
mw_likelihood <- function(family, y, ..., name = "y") {
  all <- family_arguments(family)
  given <- require_names(list(...), "Fixed arguments")
  if (!all(names(given) %in% all) || anyDuplicated(names(given)) > 0) {
    raise("argument", "The arguments of ", family, " are ", toString(all), ".")
  }
  fixed <- lapply(all, function(argument) given[[argument]])
  new_likelihood(family, all[vapply(fixed, is.null, NA)], 1, function() {
    .Call(C_likelihood_new, family, name, y, fixed)
  })
}

#' @rdname mw_likelihood
#' @export
mw_mixture <- function(...) {
  components <- one_list(list(...))
  numbers <- seq_along(components)
  own <- Map(function(component, k) {
    sprintf("%s_%d", likelihood_parts(component)$arguments, k)
  }, components, numbers)
  arguments <- c(sprintf("weight_%d", numbers), unlist(own, use.names = FALSE))
  new_likelihood("mixture", arguments, length(components), function() {
    .Call(C_likelihood_mixture, lapply(components, likelihood_handle))
  })
}

# The call `list(a = a, b = b)`, and the arguments of a function that takes `a` and `b`.
gathering <- function(names) as.call(c(quote(list), sapply(names, as.name, simplify = FALSE)))

required_arguments <- function(names) stats::setNames(rep(list(substitute()), length(names)), names)

# A function that matches its arguments to these names as R does, and returns them in order.
gatherer <- function(names) as.function(c(required_arguments(names), gathering(names)), baseenv())

new_likelihood <- function(family, arguments, components, build) {
  cache <- new_cache(build)
  handle_in(cache)
  parts <- list(
    family = family, arguments = arguments, components = components, gather = gatherer(arguments),
    .cache = cache
  )
  body <- bquote(evaluate_likelihood(.cache, .(gathering(arguments)), gradient))
  scope <- list2env(parts, parent = environment(new_likelihood))
  likelihood <- as.function(c(required_arguments(arguments), gradient = FALSE, body), scope)
  structure(likelihood, class = c("mw_likelihood", "function"))
}

evaluate_likelihood <- function(cache, arguments, gradient) {
  .Call(C_likelihood_evaluate, handle_in(cache), arguments, as_flag(gradient))
}

likelihood_parts <- function(likelihood) {
  environment(require_class(likelihood, "mw_likelihood", "likelihood", "mw_likelihood()"))
}

likelihood_handle <- function(likelihood) handle_in(likelihood_parts(likelihood)$.cache)

#' @rdname mw_likelihood
#' @export
mw_pointwise <- function(likelihood, ...) {
  arguments <- likelihood_parts(likelihood)$gather(...)
  as.vector(.Call(C_likelihood_pointwise, likelihood_handle(likelihood), arguments))
}

#' @rdname mw_likelihood
#' @export
mw_membership <- function(likelihood, ...) {
  parts <- likelihood_parts(likelihood)
  .Call(C_likelihood_membership, likelihood_handle(likelihood), parts$gather(...), parts$components)
}

#' @rdname mw_likelihood
#' @export
mw_simulate <- function(likelihood, ..., seed = NULL) {
  arguments <- likelihood_parts(likelihood)$gather(...)
  .Call(C_likelihood_simulate, likelihood_handle(likelihood), arguments, new_random(seed))
}

#' @export
print.mw_likelihood <- function(x, ...) {
  parts <- likelihood_parts(x)
  cat("A ", parts$family, " log-likelihood of (", toString(parts$arguments), ")\n", sep = "")
  invisible(x)
}
