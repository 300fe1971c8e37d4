#' Draws in Stan CSV files
#'
#' Stan CSV is what CmdStan and the `mixwell` command write, with one file for each chain. Numbers
#' read back exactly.
#'
#' @param fit An [mw_fit].
#' @param files The path of each chain's file. Existing files are replaced.
#' @param sampler The [mw_sampler()] that made the draws, to record its settings and metric.
#' @param model_name A name to record for the model.
#' @return `mw_write_csv()` returns `files`, invisibly. `mw_read_csv()` returns an [mw_fit].
#' @export
#' @examples
#' fit <- mw_sample(mw_stan("parameters { real x; } model { x ~ std_normal(); }"), seed = 1)
#' files <- mw_write_csv(fit, file.path(tempdir(), sprintf("normal_%d.csv", 1:4)))
#' mw_read_csv(files)
#' unlink(files)
mw_write_csv <- function(fit, files, sampler = NULL, model_name = NULL) {
  chains <- ncol(require_fit(fit)$draws)
  if (!is.character(files) || length(files) != chains || anyDuplicated(files) > 0) {
    raise("argument", "`files` must have a different path for each of ", chains, " chains.")
  }
  handle <- if (!is.null(sampler)) sampler_handle(sampler)
  draws <- draws_of(fit)
  for (chain in seq_len(chains)) {
    write_file(.Call(C_draws_to_csv, draws, chain, handle, model_name), files[chain])
  }
  invisible(files)
}

#' @rdname mw_write_csv
#' @export
mw_read_csv <- function(files) new_fit(.Call(C_draws_from_csv, path.expand(files)))
