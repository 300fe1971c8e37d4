#' Write a fit's report as one HTML page
#'
#' The page needs no network. It has the warnings, the summary, and pictures of the worst variables
#' and of those that you choose.
#'
#' @param fit An [mw_fit].
#' @param file Where to write it. An existing file is replaced.
#' @param title The page's title.
#' @param variables Names of variables or elements to picture in any case.
#' @param predictive,observed The name of a variable of predictive draws, and the data to show them
#'   over.
#' @return `file`, invisibly, for [browseURL()].
#' @export
#' @examples
#' model <- mw_stan("
#'   data { int N; vector[N] height; }
#'   parameters { real mu; real<lower=0> sigma; }
#'   model { height ~ normal(mu, sigma); }
#'   generated quantities { real y_new = normal_rng(mu, sigma); }", data = women)
#' fit <- mw_sample(model, seed = 1)
#' page <- mw_report(fit, title = "Heights", predictive = "y_new", observed = women$height)
#' if (interactive()) browseURL(page)
mw_report <- function(fit, file = tempfile(fileext = ".html"), title = NULL, variables = NULL,
                      predictive = NULL, observed = NULL) {
  page <- .Call(C_draws_report, draws_of(fit), title, joined(variables), predictive, observed)
  write_file(page, file)
  invisible(file)
}
