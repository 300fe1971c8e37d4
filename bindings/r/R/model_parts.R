#' Add a prior or derived quantities to a model
#'
#' `mw_prior()` adds a log prior, and the model's log density is then its likelihood. That is not
#' evaluated where the prior is zero, nor under the option `prior_only`. `mw_derived()` adds
#' quantities to each draw: transformations, predictions or pointwise log-likelihoods.
#'
#' @param model A model from [mw_model()]. It is not changed.
#' @param log_prior A function that returns the log prior; see [mw_callbacks].
#' @param quantities Declarations of the derived quantities, such as `"real y_new; int n;"`.
#' @param derive A function that returns them.
#' @inheritParams mw_model
#' @return A new model.
#' @export
#' @examples
#' model <- mw_model("real<lower=0> rate;", function(rate) sum(dpois(discoveries, rate, TRUE))) |>
#'   mw_prior(function(rate) dgamma(rate, 2, 1, log = TRUE)) |>
#'   mw_derived("int next_year;", function(rate) rpois(1, rate))
#' mw_sample(model, seed = 1)
#' mw_sample(model, seed = 1, prior_only = TRUE)
mw_prior <- function(model, log_prior, gradient = FALSE, flat = model$flat) {
  parameters <- require_model(model)$parameters
  outputs <- slots_for(parameters)
  callback <- describe_model_callback(log_prior, "log_prior", parameters, flat, outputs, gradient)
  extend_model(model, set_prior(callback))
}

#' @rdname mw_prior
#' @export
mw_derived <- function(model, quantities, derive, flat = model$flat) {
  parameters <- require_model(model)$parameters
  declarations <- as_declarations(quantities)
  outputs <- with_handle(bare_model(""), function(scratch) {
    set_derived(declarations, describe_callback(identity, "derive"))(scratch)
    slots_for(describe_model(scratch)$derived)
  })
  callback <- describe_model_callback(derive, "derive", parameters, flat, outputs)
  extend_model(model, set_derived(declarations, callback))
}

#' Update a block of parameters your own way
#'
#' Each call adds a block to the sweep that makes up one iteration. The sweep takes these blocks in
#' order, then those of the option `blocks`, then the remaining integers and reals with the default
#' updates. A proposal for all the parameters is plain Metropolis-Hastings.
#'
#' @inheritParams mw_prior
#' @param block The names of variables or elements, such as `c("z", "mu[1]")`, or `NULL` for all.
#' @param draw A function that returns a draw of the block from its distribution given the other
#'   parameters: a list by the names in `block`, or one vector in their order. See [mw_callbacks].
#' @param propose A function that returns proposed values of the block, in the same form. If it is
#'   not symmetric, give the result the attribute `"log_ratio"`:
#'   log q(current | proposed) - log q(proposed | current).
#' @return A new model.
#' @export
#' @examples
#' y <- women$height
#' model <- mw_model("real mu; real<lower=0> sigma;", function(mu, sigma) {
#'   sum(dnorm(y, mu, sigma, log = TRUE))
#' })
#' sweep <- model |>
#'   mw_gibbs("mu", function(sigma) rnorm(1, mean(y), sigma / sqrt(length(y)))) |>
#'   mw_proposal("sigma", function(sigma) {
#'     step <- rnorm(1, 0, 0.4)
#'     structure(sigma * exp(step), log_ratio = step)
#'   })
#' mw_sample(sweep, 2000, seed = 1)
mw_gibbs <- function(model, block, draw, flat = model$flat) {
  parameters <- require_model(model)$parameters
  parts <- block_parts(model, block)
  outputs <- slots_for(parts$sizes)
  callback <- describe_model_callback(draw, "draw", parameters, flat, outputs)
  extend_model(model, add_gibbs(joined(block), callback))
}

#' @rdname mw_gibbs
#' @export
mw_proposal <- function(model, block, propose, flat = model$flat) {
  parameters <- require_model(model)$parameters
  parts <- block_parts(model, block)
  outputs <- slots_for(parts$sizes, parts$offsets)
  callback <- describe_model_callback(propose, "propose", parameters, flat, outputs)
  extend_model(model, add_proposal(joined(block), callback))
}

# The sizes of a block's variables and elements, and where each starts among the parameters.
block_parts <- function(model, block) {
  if (is.null(block)) {
    return(list(sizes = model$parameters))
  }
  positions <- positions_of(block, model$elements)
  sizes <- stats::setNames(model$parameters[block], block)
  list(sizes = sizes, offsets = vapply(positions, min, 0L) - 1L)
}

# Steps are made apart from the functions above, so that they do not hold the earlier model.
set_prior <- function(callback) {
  function(handle) .Call(C_model_set_prior, handle, callback)
}

set_derived <- function(declarations, callback) {
  function(handle) .Call(C_model_set_derived, handle, declarations, callback)
}

add_gibbs <- function(block, callback) {
  function(handle) .Call(C_model_add_gibbs, handle, block, callback)
}

add_proposal <- function(block, callback) {
  function(handle) .Call(C_model_add_proposal, handle, block, callback)
}
