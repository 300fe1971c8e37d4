fit <- run(mw_stan(heights_text, women), 500)

test_that("leave-one-out is near the exact answer", {
  exact <- vapply(seq_along(heights), function(i) {
    rest <- heights[-i]
    n <- length(rest)
    scale <- sqrt(sum((rest - mean(rest))^2) / (n - 2) * (1 + 1 / n))
    dt((heights[i] - mean(rest)) / scale, n - 2, log = TRUE) - log(scale)
  }, 0)
  result <- mw_loo(fit)
  expect_lt(max(abs(result$pointwise$elpd_loo - exact)), 0.1)
  expect_identical(mw_loo(as.array(fit, "log_lik"))$estimates, result$estimates)
  expect_output(print(result), "15 observations")
  expect_error(mw_loo(fit, "absent"), class = "mixwell_error")
})

test_that("loo takes a fit, and the figures and the comparison are its own", {
  skip_if_not_installed("loo")
  other <- run(mw_stan(sub("height ~", "mu ~ normal(60, 1); height ~", heights_text), women), 500)
  theirs <- lapply(list(fit, other), loo::loo)
  expect_equal(mw_loo(fit)$estimates, theirs[[1]]$estimates, tolerance = 1e-6)
  expect_equal(mw_loo(fit)$pointwise$pareto_k, theirs[[1]]$diagnostics$pareto_k, tolerance = 1e-6)
  comparison <- mw_compare(worse = reloaded(mw_loo(other)), mw_loo(fit))
  expect_identical(comparison$model, c("model2", "worse"))
  expect_equal(as.matrix(comparison[-1]), unclass(loo::loo_compare(theirs))[, 1:4],
    tolerance = 1e-6, ignore_attr = TRUE
  )
  waic <- suppressWarnings(loo::waic(fit))
  expect_equal(waic$estimates["elpd_waic", 1], comparison$elpd_loo[1], tolerance = 0.01)
})

test_that("an observation with too heavy a tail is warned of", {
  set.seed(1)
  log_lik <- cbind(rnorm(2000, sd = 0.1), -rexp(2000, 0.7))
  expect_warning(mw_loo(log_lik), class = "mixwell_warning_pareto_k")
})
