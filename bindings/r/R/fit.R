#' Draws from a posterior
#'
#' A fit is a list of plain R data, so it survives [saveRDS()] and forking. Treat it as read-only,
#' and take parts of it with [subset.mw_fit()] and [window.mw_fit()].
#'
#' * `draws`: an array of iterations, chains and columns. The sampler's own columns come first, and
#'   their names end in two underscores.
#' * `variables`: each variable's sizes.
#' * `stop_reason`: `"done"`, or why the run ended early, such as `"cancelled"` or `"time_limit"`.
#' * `sampler`: what [mw_sampler_info()] said after the pull.
#' * `saved`: the draws again in the library's format, with any kept warm-up and the sampler's
#'   notes.
#'
#' @param x An `mw_fit`. For `mw_as_fit()`, an array of iterations, chains and named variables, a
#'   matrix or data frame (of one chain, unless it has a column `.chain`), a coda `mcmc.list`, or
#'   draws of the posterior package.
#' @param all Whether to print every element of long variables.
#' @param ... Ignored.
#' @return `mw_as_fit()` returns an `mw_fit`, so that Mixwell's diagnostics and plots work on draws
#'   from anywhere. `print()` shows the summary and the warnings, and returns `x` invisibly.
#' @seealso [mw_extract()], [summary.mw_fit()], [plot.mw_fit()], [mw_warnings()], and
#'   [mw_conversions] for posterior, coda, bayesplot and loo.
#' @name mw_fit
#' @examples
#' mw_as_fit(array(rnorm(4000), c(500, 4, 2), list(NULL, NULL, c("a", "b"))))
NULL

new_fit <- function(draws, sampler = NULL, diagnose = FALSE) {
  fit <- .Call(C_draws_contents, draws)
  fit$sampler <- sampler
  if (diagnose) fit$warnings <- warnings_of(draws)
  structure(fit, class = "mw_fit")
}

require_fit <- function(fit) require_class(fit, "mw_fit", "fit", "mw_sample() or mw_as_fit()")

# The handle may be shared with a fit (see src/saved.c), so it must not be released.
load_draws <- function(saved) .Call(C_draws_unsaved, saved) %||% .Call(C_draws_load, saved)

draws_of <- function(fit) load_draws(require_fit(fit)$saved)

draws_from_array <- function(x) .Call(C_draws_from_array, x, dim(x), dimnames(x)[[3]])

#' @rdname mw_fit
#' @export
mw_as_fit <- function(x) {
  if (inherits(x, "mw_fit")) x else new_fit(draws_from_array(as_draws_cube(x)))
}

as_draws_cube <- function(x) {
  if (inherits(x, "draws")) {
    x <- unclass(posterior::as_draws_array(x))
  } else if (inherits(x, "mcmc.list")) {
    x <- aperm(simplify2array(lapply(x, as.matrix), except = NULL), c(1, 3, 2))
  } else if (is.data.frame(x) || is.matrix(x)) {
    x <- table_as_cube(as.matrix(x))
  }
  if (length(dim(x)) != 3 || is.null(dimnames(x)[[3]])) {
    raise("argument", "Draws must be an array or a matrix whose last index has names.")
  }
  if (".log_weight" %in% dimnames(x)[[3]]) {
    raise("argument", "These draws are weighted. Use posterior::resample_draws() on them first.")
  }
  x
}

table_as_cube <- function(x) {
  chain <- if (".chain" %in% colnames(x)) x[, ".chain"] else rep(1, nrow(x))
  counts <- table(chain)
  if (any(counts != counts[1])) raise("argument", "The chains must have the same length.")
  iteration <- if (".iteration" %in% colnames(x)) x[, ".iteration"] else seq_len(nrow(x))
  kept <- !colnames(x) %in% c(".chain", ".iteration", ".draw")
  x <- x[order(chain, iteration), kept, drop = FALSE]
  array(x, c(max(0, counts), length(counts), ncol(x)), list(NULL, NULL, colnames(x)))
}

#' @rdname mw_fit
#' @export
print.mw_fit <- function(x, all = FALSE, ...) {
  draws <- draws_of(x)
  sizes <- dim(x$draws)
  method <- if (!is.null(x$sampler)) paste(" by", x$sampler$method)
  cat(counted(sizes[2], "chain"), " of ", counted(sizes[1], "draw"), method, "\n", sep = "")
  if (sizes[1] > 0) cat(printable(utf8_text(.Call(C_draws_table, draws, as_flag(all)))))
  print_warnings((x$warnings %||% warnings_of(draws))$message)
  invisible(x)
}

print_warnings <- function(messages) {
  for (message in messages) writeLines(c("", strwrap(paste("Warning:", message))))
}

counted <- function(count, noun) paste(count, ngettext(count, noun, paste0(noun, "s")))

# The table's histograms are drawn with block characters, which need UTF-8.
printable <- function(text) {
  if (l10n_info()[["UTF-8"]]) {
    return(text)
  }
  chartr(intToUtf8(0x2581:0x2588), "_.:=+*#@", text)
}
