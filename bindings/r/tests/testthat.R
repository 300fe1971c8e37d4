library(testthat)
library(mixwell)

results <- as.data.frame(test_check("mixwell"))
if (Sys.getenv("MIXWELL_ALLOW_SKIPS", "true") == "false" && any(results$skipped)) {
  stop("These tests were skipped: ", toString(results$test[results$skipped]))
}
