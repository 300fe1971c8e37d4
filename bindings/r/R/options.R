#' The options of samplers and approximations
#'
#' [mw_sample()], [mw_sampler()] and the approximations take these as named arguments. The table
#' comes from the library itself. A switch is `TRUE` or `FALSE`, and a list of names, as for `keep`,
#' may be a character vector.
#'
#' Two defaults are R's own: `seed` comes from R's generator, and `threads` is
#' `getOption("mc.cores", 2)`.
#'
#' @return A data frame with a row for each option: its `key`, `type`, `default`, `range`, the
#'   `samplers` that take it, and `help`.
#' @export
#' @examples
#' mw_options()[c("key", "default", "range")]
#' with(mw_options(), help[key == "target_accept"])
mw_options <- function() {
  keys <- .Call(C_option_keys)
  fields <- c("type", "default", "range", "samplers", "help")
  described <- lapply(fields, function(field) vapply(keys, describe_option, "", field))
  new_data_frame(c(list(key = keys), stats::setNames(lapply(described, unname), fields)))
}

describe_option <- function(key, field) .Call(C_option_describe, key, field)

random_seed <- function() sample.int(2^48, 1)

new_options <- function(values, init = NULL, model = NULL) {
  values <- require_names(values, "Options")[!vapply(values, is.null, NA)]
  repeated <- anyDuplicated(names(values))
  if (repeated > 0) raise("option", "The option \"", names(values)[repeated], "\" is given twice.")
  options <- .Call(C_options_new, lapply(values, joined))
  by_chain <- is.list(init) && length(init) > 0 && is.null(names(init))
  if (by_chain) {
    for (chain in seq_along(init)) set_init(options, chain, init[[chain]], model)
  } else {
    set_init(options, NULL, init, model)
  }
  options
}

set_init <- function(options, chain, values, model) {
  if (is.function(values)) raise("argument", "`init` must be a list, not a function.")
  for (i in seq_along(require_names(values, "Starting values"))) {
    name <- names(values)[i]
    value <- as_parameter(values[[i]], name, require_model(model)$parameters[[name]])
    .Call(C_options_set_init, options, chain, name, value)
  }
}

with_seed <- function(values) {
  values[["seed"]] <- values[["seed"]] %||% random_seed()
  values
}

with_threads <- function(values) {
  values[["threads"]] <- values[["threads"]] %||% getOption("mc.cores", 2L)
  values
}
