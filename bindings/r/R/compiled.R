#' Compiled callbacks
#'
#' Wraps a C function so that it can stand wherever Mixwell takes an R function: as a log density,
#' a prior, derived quantities, a proposal, a Gibbs draw, a function of model text or a curve.
#'
#' The function must have the type that `mixwell.h` gives for that role, such as
#' `mw_log_density_fn`, and must not call R. A package gets that header with `LinkingTo: mixwell`.
#' The header `mixwell_r.h` beside it shows how to reach `mw_call_random`, the SIMD likelihoods and
#' the rest without linking to anything.
#'
#' Addresses do not survive [saveRDS()], so a model with compiled callbacks must be made again in
#' each session.
#'
#' @param address An external pointer to the function, as from `R_MakeExternalPtrFn()` in C or
#'   [getNativeSymbolInfo()].
#' @param user What the function gets as `user`: the address in an external pointer, the
#'   `mw_likelihood *` of an [mw_likelihood()], or the read-only data of a double, integer or raw
#'   vector. It is kept alive for as long as the model is.
#' @param gradient Whether the function fills the gradient.
#' @param thread_safe Whether chains may call it from several threads at once.
#' @return An object of class `mw_compiled`.
#' @export
#' @examples
#' cat(readLines(system.file("include", "mixwell_r.h", package = "mixwell"), 11), sep = "\n")
#' \dontrun{
#' # In a package whose C code defines the mw_log_density_fn `my_density`:
#' density <- mw_compiled(getNativeSymbolInfo("my_density", "mypackage"),
#'   user = mw_likelihood("normal", faithful$waiting), gradient = TRUE, thread_safe = TRUE
#' )
#' mw_sample(mw_model("real mu; real<lower=0> sigma;", density))
#' }
mw_compiled <- function(address, user = NULL, gradient = FALSE, thread_safe = FALSE) {
  if (inherits(address, "NativeSymbolInfo")) address <- address$address
  if (typeof(address) != "externalptr" || inherits(address, "RegisteredNativeSymbol")) {
    raise(
      "argument", "`address` must be an external pointer to a function, from ",
      "R_MakeExternalPtrFn() or getNativeSymbolInfo()."
    )
  }
  structure(
    list(
      address = address, user = user, gradient = as_flag(gradient),
      thread_safe = as_flag(thread_safe)
    ),
    class = "mw_compiled"
  )
}
