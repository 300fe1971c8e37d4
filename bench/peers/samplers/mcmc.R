# Usage: Rscript mcmc.R LIBRARY FUNCTION FOLDER DRAWS SEED
# Reads the target's numbers, the starts and the proposal's scale in FOLDER, and writes draws there.
arguments <- commandArgs(trailingOnly = TRUE)
symbol <- getNativeSymbolInfo(arguments[2], dyn.load(arguments[1]))
setwd(arguments[3])
set.seed(as.integer(arguments[5]))

numbers <- scan("numbers", quiet = TRUE)
scale <- as.matrix(read.table("scale"))
log_density <- function(x) .C(symbol, numbers, x, length(x), 1L, lp = 0)$lp
draws <- apply(unname(as.matrix(read.table("starts"))), 1, function(start) {
  t(mcmc::metrop(log_density, start, as.integer(arguments[4]), scale = scale)$batch)
})
writeBin(as.vector(draws), "draws")
