#' What a sampler has done and learned
#'
#' @inheritParams mw_sampler
#' @param chain The chain's index, from 1.
#' @param dense Whether to return the whole matrix rather than its diagonal.
#' @return `mw_sampler_info()` returns a list of the `method`, the `seed`, and `chains`: a data
#'   frame of each chain's evaluations, warm-up, step size and the rank of its metric. A fit keeps
#'   the same as its `sampler`.
#'
#'   `mw_inverse_metric()` returns a chain's inverse metric in unconstrained coordinates. Under
#'   adaptive Metropolis that is the covariance that it learned.
#' @export
#' @examples
#' model <- mw_stan("parameters { vector[2] x; } model { x ~ normal(0, [1, 10]); }")
#' sampler <- mw_sampler(model, seed = 1)
#' mw_warm_up(sampler, 2000)
#' mw_sampler_info(sampler)
#' mw_inverse_metric(sampler)
mw_sampler_info <- function(sampler) {
  handle <- sampler_handle(sampler)
  statistics <- c(
    "evaluations", "warmup_evaluations", "warmup_iterations", "warmed_up", "step_size",
    "metric_rank"
  )
  chains <- lapply(statistics, function(name) .Call(C_sampler_statistic, handle, name))
  names(chains) <- statistics
  chains$warmed_up <- chains$warmed_up == 1
  c(.Call(C_sampler_describe, handle), list(chains = new_data_frame(chains)))
}

#' @rdname mw_sampler_info
#' @export
mw_inverse_metric <- function(sampler, chain = 1, dense = FALSE) {
  handle <- sampler_handle(sampler)
  values <- .Call(C_sampler_inverse_metric, handle, chain, sampler$dimension^(1 + as_flag(dense)))
  if (dense) matrix(values, sampler$dimension) else values
}

#' @export
print.mw_sampler <- function(x, ...) {
  info <- mw_sampler_info(x)
  cat(sprintf("A Mixwell sampler: %s, seed %.0f\n", info$method, info$seed))
  print(info$chains)
  invisible(x)
}
