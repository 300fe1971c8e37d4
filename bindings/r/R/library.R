#' About the library
#'
#' @param name The name of one of the Stan language's functions.
#' @return `mw_version()` returns a list of the library's `version` and the `instruction_set` that
#'   it uses on this processor. `mw_stan_functions()` returns the names of the functions that model
#'   text can call, or with `name` that function's signatures.
#' @export
#' @examples
#' mw_version()
#' grep("^log_", mw_stan_functions(), value = TRUE)
#' mw_stan_functions("log_mix")
mw_version <- function() .Call(C_library_version)

#' @rdname mw_version
#' @export
mw_stan_functions <- function(name = NULL) {
  if (is.null(name)) .Call(C_function_names) else .Call(C_function_signatures, name)
}
