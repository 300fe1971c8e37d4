# Calls run(report), where `report` is NULL or what src/session.c sends the progress to.
with_progress <- function(progress, run) {
  if (isFALSE(progress)) {
    return(run(NULL))
  }
  if (!is.function(progress)) {
    as_flag(progress)
    line <- progress_line()
    on.exit(line$clear())
    progress <- line$show
  }
  phases <- c("start", "warmup", "sampling")
  run(function(state) !isFALSE(progress(phases[state[1] + 1], state[2], state[3])))
}

progress_line <- function(delay = 0.5, width = 30) {
  begun <- proc.time()[["elapsed"]]
  shown <- 0
  write <- function(text) {
    message("\r", format(text, width = shown), if (!nzchar(text)) "\r", appendLF = FALSE)
    shown <<- nchar(text)
  }
  list(
    show = function(phase, done, total) {
      if (proc.time()[["elapsed"]] - begun >= delay) {
        share <- min(1, done / max(1, total))
        bar <- format(strrep("=", round(width * share)), width = width)
        write(sprintf("%-8s [%s] %3.0f%%", phase, bar, 100 * share))
      }
    },
    clear = function() if (shown > 0) write("")
  )
}
