#' Draws as arrays, matrices and data frames
#'
#' @param fit,x An [mw_fit].
#' @param variable The name of one variable or element.
#' @param variables Names of variables or elements. By default all of the model's, without the
#'   sampler's columns such as `lp__`.
#' @param by_chain Whether to keep the chains apart, as the second index.
#' @param row.names,optional,... Ignored.
#' @return `mw_extract()` returns a variable's draws with its declared shape: the draw is the first
#'   index, chain after chain, so a scalar gives a vector and a vector a matrix. Without `variable`
#'   it returns a list of them all.
#'
#'   `as.array()` has iterations, chains and elements. `as.matrix()` has a row for each draw, and
#'   `as.data.frame()` adds the columns `.chain`, `.iteration` and `.draw`.
#' @export
#' @examples
#' model <- mw_stan("parameters { real a; matrix[2, 3] B; }
#'                   model { a ~ std_normal(); to_vector(B) ~ normal(a, 1); }")
#' fit <- mw_sample(model, seed = 1)
#' mean(mw_extract(fit, "a") > 0)
#' apply(mw_extract(fit, "B"), c(2, 3), sd)
#' head(as.data.frame(fit, variables = c("a", "B[2,1]")))
mw_extract <- function(fit, variable = NULL, by_chain = FALSE) {
  variables <- require_fit(fit)$variables
  if (!is.null(variable) && length(variable) != 1) {
    raise("argument", "`variable` must be one name, or NULL for all.")
  }
  names <- variable %||% names(variables)[!is_samplers(names(variables))]
  positions <- positions_of(names, column_names(fit))
  if (!all(names %in% names(variables) | grepl("[", names, fixed = TRUE))) {
    raise(
      "argument", "The fit has elements of \"", variable, "\", but not all of them in order. ",
      "Name one, or use as.matrix()."
    )
  }
  draws <- dim(fit$draws)[1:2]
  if (!as_flag(by_chain)) draws <- prod(draws)
  shaped <- Map(function(columns, sizes) {
    values <- as.vector(fit$draws[, , columns])
    if (length(c(draws, sizes)) > 1) dim(values) <- c(draws, sizes)
    values
  }, positions, variables[names])
  if (is.null(variable)) shaped else shaped[[1]]
}

column_names <- function(fit) dimnames(fit$draws)[[3]]

is_samplers <- function(names) endsWith(variable_of(names), "__")

columns_of <- function(fit, variables) {
  names <- column_names(require_fit(fit))
  if (is.null(variables)) {
    return(which(!is_samplers(names)))
  }
  if (length(variables) == 0) raise("argument", "`variables` must name some, or be NULL for all.")
  unique(unlist(positions_of(variables, names), use.names = FALSE))
}

#' @rdname mw_extract
#' @export
as.array.mw_fit <- function(x, variables = NULL, ...) {
  chkDots(...)
  x$draws[, , columns_of(x, variables), drop = FALSE]
}

#' @rdname mw_extract
#' @export
as.matrix.mw_fit <- function(x, variables = NULL, ...) {
  chkDots(...)
  values <- as.array(x, variables)
  names <- list(draw = NULL, variable = dimnames(values)[[3]])
  structure(values, dim = c(prod(dim(values)[1:2]), dim(values)[3]), dimnames = names)
}

#' @rdname mw_extract
#' @export
as.data.frame.mw_fit <- function(x, row.names = NULL, # nolint: object_name_linter.
                                 optional = FALSE, variables = NULL, ...) {
  columns <- columns_of(x, variables)
  values <- lapply(columns, function(column) as.vector(x$draws[, , column]))
  names(values) <- column_names(x)[columns]
  place <- places_of(x)
  new_data_frame(c(
    values, list(.chain = place$chain, .iteration = place$iteration, .draw = seq_along(place$chain))
  ))
}

places_of <- function(fit) {
  sizes <- dim(fit$draws)
  list(
    chain = rep(seq_len(sizes[2]), each = sizes[1]), iteration = rep(seq_len(sizes[1]), sizes[2])
  )
}
