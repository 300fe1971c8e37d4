#' Evaluate a model
#'
#' `mw_log_density()` gives the log density at some points. `mw_constrain()` and
#' `mw_unconstrain()` map between the unconstrained coordinates that samplers move in and the
#' declared values.
#'
#' @inheritParams mw_sample
#' @param points,values One point as a vector, or a matrix with a row for each. Declared values can
#'   also be a list by name.
#' @param gradient Whether to add the attribute `"gradient"`, which has the shape of `points`.
#' @param declared Whether the points are declared values, which take no Jacobian.
#' @param jacobian Whether to include the Jacobian at unconstrained points.
#' @param prior_only Whether to evaluate only the function from [mw_prior()].
#' @return `mw_log_density()` returns a number for each point. The maps return a vector for a
#'   vector or a list, and a matrix for a matrix.
#' @export
#' @examples
#' model <- mw_stan("parameters { real<lower=0> s; } model { s ~ exponential(2); }")
#' mw_log_density(model, list(s = 1.5), gradient = TRUE)
#' mw_log_density(model, mw_unconstrain(model, 1.5))
#' mw_constrain(model, rbind(-1, 0, 1))
mw_log_density <- function(model, points, gradient = FALSE, declared = is.list(points),
                           jacobian = TRUE, prior_only = FALSE) {
  result <- .Call(
    C_model_log_density, model_handle(model), as_columns(model, points), as_flag(declared),
    as_flag(jacobian), as_flag(prior_only), as_flag(gradient)
  )
  if (gradient) {
    names <- if (declared) model$elements
    attr(result, "gradient") <- like_points(attr(result, "gradient"), points, names)
  }
  result
}

#' @rdname mw_log_density
#' @export
mw_constrain <- function(model, points) {
  values <- .Call(C_model_constrain, model_handle(model), as_columns(model, points))
  like_points(values, points, model$elements)
}

#' @rdname mw_log_density
#' @export
mw_unconstrain <- function(model, values) {
  like_points(.Call(C_model_unconstrain, model_handle(model), as_columns(model, values)), values)
}

as_columns <- function(model, points) {
  if (is.list(points)) {
    counts <- vapply(model$parameters, prod, 0)
    points <- Map(as_parameter, as.list(points)[names(counts)], names(counts), model$parameters)
    wrong <- names(counts)[lengths(points) != counts]
    if (length(wrong) > 0) {
      raise("argument", "The point must have a `", wrong[1], "` of length ", counts[wrong[1]], ".")
    }
    points <- unlist(points, use.names = FALSE)
  }
  require_order(points, model$elements)
  if (is.matrix(points)) t(points) else matrix(points %||% double(), ncol = 1)
}

# Arithmetic hands names on, so they may be accidents. They are not trusted to sort the values.
require_order <- function(points, elements) {
  given <- if (is.matrix(points)) colnames(points) else names(points)
  if (!is.null(given) && !identical(given, elements) && setequal(given, elements)) {
    raise(
      "argument", "The values are named in another order than the model's, which is ",
      toString(elements, width = 200), ". Reorder them, or remove the names."
    )
  }
}

like_points <- function(columns, points, names = NULL) {
  rownames(columns) <- names
  if (is.matrix(points)) t(columns) else columns[, 1]
}

#' Derived quantities for existing draws
#'
#' Runs a model's generated quantities, or its [mw_derived()] function, on each draw of a fit.
#' Parameters are matched by name, so the model may have other data than the one that was fitted.
#'
#' @inheritParams mw_sample
#' @param fit An [mw_fit].
#' @param seed Fixes the random numbers. By default it comes from R's generator.
#' @return An [mw_fit] with the sampler's columns, the parameters and the derived quantities.
#' @export
#' @examples
#' model <- mw_model("real mu;", function(mu) -mu^2 / 2)
#' fit <- mw_sample(model, seed = 1)
#' mw_derive(mw_derived(model, "real y_new;", function(mu) rnorm(1, mu)), fit)
mw_derive <- function(model, fit, seed = NULL) {
  new_fit(.Call(C_model_derive, model_handle(model), draws_of(fit), seed %||% random_seed()))
}
