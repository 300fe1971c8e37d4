#' A model from an R function
#'
#' Declare the parameters and give their log density. Mixwell keeps the parameters inside their
#' constraints, and takes care of transforms and Jacobians.
#'
#' A model is a value: it can be saved, or sent to other processes, with whatever its functions'
#' environments hold.
#'
#' @param parameters Declarations in Stan's notation, such as
#'   `"real mu; vector<lower=0>[3] tau; simplex[4] p;"`. Sizes and bounds are numbers. An `int`
#'   needs both bounds.
#' @param log_density A function that returns the log density up to a constant (see
#'   [mw_callbacks]), or an [mw_compiled()] one. With `NULL` you evaluate the model yourself,
#'   through [mw_ask()].
#' @param gradient A function that returns the gradient with respect to the declared parameters,
#'   or `TRUE` if the log density has it as its `"gradient"` attribute, as from [deriv()]. With a
#'   gradient the default sampler is NUTS, and without one adaptive Metropolis.
#' @param flat Whether functions get one vector rather than the parameters by name.
#' @param vectorised Whether `log_density` and `gradient` take the points of all chains at once.
#'   Each argument and result then has the point as its first index: a scalar is a vector, and a
#'   vector is a matrix with a row for each point.
#' @return An object of class `mw_model`. Its `parameters` and `derived` are lists of each
#'   variable's sizes, `elements` names the parameters' values, and `dimension` counts their
#'   unconstrained coordinates.
#' @seealso [mw_sample()] to draw from it, [mw_prior()] and [mw_gibbs()] to add to it, and
#'   [mw_stan()] for a model as text.
#' @export
#' @examples
#' model <- mw_model("real mu; real<lower=0> sigma;", function(mu, sigma) {
#'   sum(dnorm(women$height, mu, sigma, log = TRUE))
#' })
#' mw_sample(model, 2500, seed = 1)
#'
#' # An integer parameter: the last year before the Nile's flow dropped.
#' change <- mw_model(
#'   "int<lower=1, upper=99> last; vector[2] level; real<lower=0> sigma;",
#'   function(last, level, sigma) sum(dnorm(Nile, level[1 + (1:100 > last)], sigma, log = TRUE))
#' )
#' start <- list(last = 50, level = c(900, 900), sigma = 150)
#' table(1870 + mw_extract(mw_sample(change, 2000, init = start, seed = 1), "last"))
mw_model <- function(parameters, log_density, gradient = FALSE, flat = FALSE, vectorised = FALSE) {
  declarations <- as_declarations(parameters)
  variables <- with_handle(bare_model(declarations), describe_model)$parameters
  callback <- if (is.null(log_density)) {
    describe_address(NULL, NULL, as_flag(gradient), FALSE)
  } else {
    outputs <- slots_for(variables)
    describe_model_callback(log_density, "log_density", variables, flat, outputs, gradient)
  }
  as_flag(vectorised)
  new_model(function() .Call(C_model_from_callback, declarations, callback, vectorised), flat)
}

as_declarations <- function(x) if (is.character(x)) paste(x, collapse = "\n") else x

bare_model <- function(declarations) {
  .Call(C_model_from_callback, declarations, describe_address(NULL, NULL, FALSE, FALSE), FALSE)
}

describe_model <- function(handle) {
  parts <- .Call(C_model_describe, handle)
  list(
    parameters = parts$variables[!parts$derived], derived = parts$variables[parts$derived],
    elements = parts$elements, dimension = parts$dimension
  )
}

# `make` returns a handle, and each of `steps` adds to one.
new_model <- function(make, flat, steps = list(), handle = NULL) {
  cache <- model_cache(make, steps)
  cache$handle <- handle
  parts <- list(flat = flat, make = make, steps = steps, cache = cache)
  structure(c(describe_model(handle_in(cache)), parts), class = "mw_model")
}

model_cache <- function(make, steps) {
  force(make)
  force(steps)
  new_cache(function() {
    handle <- make()
    for (step in steps) step(handle)
    handle
  })
}

require_model <- function(model) {
  require_class(model, "mw_model", "model", "mw_model() or mw_stan()")
}

model_handle <- function(model) handle_in(require_model(model)$cache)

# The new model takes the handle over. The old one makes another if it is used again.
extend_model <- function(model, step) {
  handle <- model_handle(model)
  step(handle)
  model$cache$handle <- NULL
  new_model(model$make, model$flat, c(model$steps, step), handle)
}

#' @export
print.mw_model <- function(x, ...) {
  shapes <- function(variables) {
    sizes <- vapply(variables, paste, "", collapse = ",")
    toString(paste0(names(variables), ifelse(nzchar(sizes), paste0("[", sizes, "]"), "")))
  }
  cat("A Mixwell model\n  parameters: ", shapes(x$parameters), "\n", sep = "")
  if (length(x$derived) > 0) cat("  derived:    ", shapes(x$derived), "\n", sep = "")
  invisible(x)
}
