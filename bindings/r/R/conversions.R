#' Fits in posterior, coda, bayesplot and loo
#'
#' These methods are registered when the other package is loaded.
#'
#' * posterior: `as_draws()`, and through it `as_draws_df()`, `summarise_draws()` and the rest. The
#'   result has `lp__` and the model's variables.
#' * coda: `as.mcmc.list()`, and `as.mcmc()` for a fit of one chain. Both take `variables`.
#' * bayesplot: every `mcmc_` plot takes a fit as it is. `nuts_params()`, `log_posterior()`,
#'   `rhat()` and `neff_ratio()` give what its diagnostic plots need.
#' * loo: `loo()` and `waic()` use the variable `log_lik`, or the one named by `variable`.
#'
#' @name mw_conversions
#' @examples
#' model <- mw_stan("
#'   data { int N; vector[N] height; }
#'   parameters { real mu; real<lower=0> sigma; }
#'   model { height ~ normal(mu, sigma); }
#'   generated quantities {
#'     vector[N] log_lik;
#'     for (n in 1:N) log_lik[n] = normal_lpdf(height[n] | mu, sigma);
#'   }", data = women)
#' fit <- mw_sample(model, seed = 1)
#' if (requireNamespace("coda")) coda::gelman.diag(coda::as.mcmc.list(fit, c("mu", "sigma")))
#' \donttest{
#' if (requireNamespace("posterior")) posterior::as_draws_df(fit)
#' if (requireNamespace("loo")) loo::loo(fit)
#' if (requireNamespace("bayesplot")) bayesplot::mcmc_areas(fit, "sigma")
#' }
NULL

# lintr knows only the generics of imported packages.
# nolint start: object_name_linter.

#' @exportS3Method posterior::as_draws
as_draws.mw_fit <- function(x, ...) {
  names <- column_names(x)
  posterior::as_draws_array(x$draws[, , names == "lp__" | !is_samplers(names), drop = FALSE])
}

#' @exportS3Method coda::as.mcmc.list
as.mcmc.list.mw_fit <- function(x, ...) {
  values <- as.array(x, ...)
  names <- list(NULL, dimnames(values)[[3]])
  coda::mcmc.list(lapply(seq_len(ncol(values)), function(chain) {
    coda::mcmc(matrix(values[, chain, ], nrow(values), dimnames = names))
  }))
}

#' @exportS3Method coda::as.mcmc
as.mcmc.mw_fit <- function(x, ...) coda::as.mcmc(as.mcmc.list.mw_fit(x, ...))

#' @exportS3Method bayesplot::nuts_params
nuts_params.mw_fit <- function(object, pars = NULL, ...) {
  names <- column_names(object)
  pars <- pars %||% setdiff(names[is_samplers(names)], "lp__")
  place <- places_of(object)
  data.frame(
    Chain = place$chain, Iteration = place$iteration,
    Parameter = factor(rep(pars, each = length(place$chain)), pars),
    Value = as.vector(as.array(object, pars))
  )
}

#' @exportS3Method bayesplot::log_posterior
log_posterior.mw_fit <- function(object, ...) {
  nuts_params.mw_fit(object, "lp__")[c("Chain", "Iteration", "Value")]
}

#' @exportS3Method bayesplot::rhat
rhat.mw_fit <- function(object, pars = NULL, ...) named_statistic(object, pars, "rhat")

#' @exportS3Method bayesplot::neff_ratio
neff_ratio.mw_fit <- function(object, pars = NULL, ...) {
  named_statistic(object, pars, "ess_bulk") / prod(dim(object$draws)[1:2])
}

#' @exportS3Method loo::loo
loo.mw_fit <- function(x, variable = "log_lik", r_eff = NULL, ...) {
  log_lik <- as.array(x, variable)
  # Each observation's likelihoods are scaled, lest they all underflow.
  r_eff <- r_eff %||% loo::relative_eff(exp(sweep(log_lik, 3, apply(log_lik, 3, max))))
  loo::loo(log_lik, r_eff = r_eff, ...)
}

#' @exportS3Method loo::waic
waic.mw_fit <- function(x, variable = "log_lik", ...) loo::waic(as.array(x, variable), ...)

# nolint end

named_statistic <- function(fit, variables, statistic) {
  table <- summary(fit, variables, statistic)
  stats::setNames(table[[statistic]], table$variable)
}
