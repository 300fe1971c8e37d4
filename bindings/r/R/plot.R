#' Plot a fit
#'
#' A trace has a colour for each chain. A histogram marks the median and the central 90%. Traces
#' and pairs mark divergent draws in red.
#'
#' @param x An [mw_fit].
#' @param type One or more of `"trace"`, `"histogram"` and `"autocorrelation"`, to stand side by
#'   side, or `"pairs"`.
#' @param variables Names of variables or elements. By default the model's first 8 elements.
#' @param ... Graphical parameters for each panel.
#' @return `x`, invisibly.
#' @export
#' @examples
#' model <- mw_stan("
#'   data { int N; vector[N] speed, dist; }
#'   parameters { real a, b; real<lower=0> sigma; }
#'   model { dist ~ normal(a + b * speed, sigma); }", data = cars)
#' fit <- mw_sample(model, seed = 1)
#' plot(fit)
#' plot(fit, "autocorrelation", c("a", "b"))
#' pairs(fit)
plot.mw_fit <- function(x, type = c("trace", "histogram"), variables = NULL, ...) {
  panels <- list(trace = plot_trace, histogram = plot_histogram, autocorrelation = plot_lags)
  if (identical(type, "pairs")) {
    return(pairs.mw_fit(x, variables, ...))
  }
  type <- match.arg(type, names(panels), several.ok = TRUE)
  elements <- plotted_elements(x, variables)
  rows <- min(length(elements), 4)
  columns <- if (length(type) > 1) length(type) else min(2, ceiling(length(elements) / rows))
  old <- graphics::par(mfrow = c(rows, columns), mar = c(3, 3, 2, 1), mgp = c(1.8, 0.6, 0))
  on.exit(graphics::par(old))
  if (length(elements) * length(type) > rows * columns && grDevices::dev.interactive()) {
    asked <- grDevices::devAskNewPage(TRUE)
    on.exit(grDevices::devAskNewPage(asked), add = TRUE)
  }
  for (element in elements) {
    for (panel in panels[type]) {
      if (any(is.finite(x$draws[, , element]))) panel(x, element, list(...)) else plot_void(element)
    }
  }
  invisible(x)
}

#' @rdname plot.mw_fit
#' @importFrom graphics pairs
#' @export
pairs.mw_fit <- function(x, variables = NULL, ...) {
  divergent <- is_divergent(x)
  panel <- function(x, y, ...) {
    graphics::points(x, y, ...)
    graphics::points(x[divergent], y[divergent], pch = 20, col = "red")
  }
  values <- as.matrix(x, plotted_elements(x, variables))
  shade <- grDevices::adjustcolor("steelblue4", 0.25)
  draw(graphics::pairs, values, list(...),
    panel = panel, diag.panel = diagonal_histogram, pch = 16, cex = 0.5, col = shade, gap = 0.4
  )
  invisible(x)
}

diagonal_histogram <- function(x, ...) {
  bins <- graphics::hist(x, breaks_for(x[is.finite(x)]), plot = FALSE)
  graphics::par(usr = c(graphics::par("usr")[1:2], 0, 1.4 * max(bins$counts)))
  graphics::plot(bins, add = TRUE, col = "lightsteelblue", border = "white")
}

breaks_for <- function(values) {
  few_integers <- all(values == round(values)) && diff(range(values)) < 60
  if (few_integers) seq(min(values) - 0.5, max(values) + 0.5) else 40
}

plotted_elements <- function(fit, variables, most = 8) {
  elements <- column_names(fit)[columns_of(fit, variables)]
  if (nrow(fit$draws) == 0 || length(elements) == 0) raise("argument", "There is nothing to plot.")
  if (is.null(variables) && length(elements) > most) {
    message("Plotting ", most, " of ", length(elements), " elements. Choose others by `variables`.")
    elements <- elements[seq_len(most)]
  }
  elements
}

is_divergent <- function(fit) {
  if ("divergent__" %in% column_names(fit)) mw_extract(fit, "divergent__") == 1 else FALSE
}

# Calls a plotting function with defaults that the user's parameters override. The data go by name,
# because plotting functions deparse their argument.
draw <- function(plotter, values, parameters, ...) {
  do.call(plotter, c(list(quote(values)), utils::modifyList(list(...), parameters)))
}

plot_trace <- function(fit, element, parameters) {
  values <- matrix(fit$draws[, , element], nrow(fit$draws))
  colours <- grDevices::hcl.colors(ncol(values) + 1, "Viridis", alpha = 0.6) # the last is too pale
  draw(graphics::matplot, values, parameters,
    type = "l", lty = 1, col = colours, main = element, xlab = "iteration", ylab = ""
  )
  graphics::rug(row(values)[is_divergent(fit)], col = "red")
}

plot_histogram <- function(fit, element, parameters) {
  values <- fit$draws[, , element]
  values <- values[is.finite(values)]
  draw(graphics::hist, values, parameters,
    breaks = breaks_for(values), freq = FALSE, col = "lightsteelblue", border = "white",
    main = element, xlab = "", ylab = "density"
  )
  marks <- summary(fit, element, c("q5", "median", "q95"))[-1]
  graphics::abline(v = unlist(marks), lty = c(3, 1, 3), col = "steelblue4")
}

plot_lags <- function(fit, element, parameters) {
  lags <- mw_autocorrelation(fit, element)
  draw(graphics::plot, cbind(seq_along(lags) - 1, lags), parameters,
    type = "h", lwd = 2, col = "steelblue4", ylim = range(0, 1, lags, na.rm = TRUE),
    main = element, xlab = "lag", ylab = "autocorrelation"
  )
  graphics::abline(h = 0, col = "grey")
}

plot_void <- function(element) {
  graphics::plot.new()
  graphics::title(element)
  graphics::text(0.5, 0.5, "no finite draws")
}
