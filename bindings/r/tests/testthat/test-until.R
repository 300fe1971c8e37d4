test_that("a run goes on until it is enough, or says which limit ended it", {
  model <- mw_stan(normal_text)
  until <- function(...) mw_sample_until(model, ..., seed = 1, progress = FALSE, diagnose = FALSE)
  enough <- until(ess = 3000, rhat = 1.005)
  expect_identical(enough$stop_reason, "done")
  expect_gte(min(summary(enough)[c("ess_bulk", "ess_tail")]), 3000)
  expect_lte(summary(enough)$rhat, 1.005)
  expect_identical(enough$draws, run(model, nrow(enough$draws))$draws)

  limited <- until(ess = 1e6, max_draws = 300)
  expect_identical(list(limited$stop_reason, nrow(limited$draws)), list("draw_limit", 300L))
  timed <- until(ess = 1e9, max_draws = 1e7, thin = 100, seconds = 0.2)
  expect_identical(timed$stop_reason, "time_limit")
  expect_error(until(ess = -1), class = "mixwell_error")
})

test_that("a cancelled run keeps its draws", {
  model <- mw_stan(normal_text)
  halfway <- function(phase, done, total) phase != "sampling" || done < total / 2
  cancelled <- suppressWarnings(
    mw_sample_until(model, ess = 1e6, seed = 1, progress_interval = 1e-9, progress = halfway)
  )
  expect_identical(cancelled$stop_reason, "cancelled")
  expect_gt(nrow(cancelled$draws), 0)
  expect_identical(cancelled$draws, run(model, nrow(cancelled$draws))$draws)
})
