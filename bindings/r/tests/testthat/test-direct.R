test_that("every kind of curve gives its distribution", {
  expect_gamma <- function(...) {
    expect_gt(ks.test(mw_draw_inverse(2000, ..., seed = 1), "pgamma", 3)$p.value, 1e-3)
  }
  expect_gamma(quantile = function(p) qgamma(p, 3))
  expect_gamma(cdf = function(x) pgamma(x, 3), lower = 0)
  expect_gamma(density = function(x) 7 * dgamma(x, 3), lower = 0)
  expect_gamma(log_density = function(x) 2 * log(x) - x, lower = 0)
  expect_refusal(mw_draw_inverse(1), "argument", "exactly one")
  expect_refusal(mw_draw_inverse(9, quantile = function(p) 1), "argument", "length")
  expect_error(mw_draw_inverse(9, quantile = function(p) stop("inside")), "inside")
})

test_that("rejection gives a half-normal at its known rate, and refuses a low envelope", {
  half_normal <- function(propose, height = 0.5) {
    mw_draw_rejection(4000, function(x) -x^2 / 2, function(x) height - x, propose, seed = 1)
  }
  for (propose in list(qexp, function(u) rexp(length(u)))) {
    x <- half_normal(propose)
    expect_gt(ks.test(x^2, "pchisq", 1)$p.value, 1e-3)
    expect_equal(attr(x, "acceptance_rate"), sqrt(pi / (2 * exp(1))), tolerance = 0.03)
    expect_identical(half_normal(propose), x)
  }
  expect_error(half_normal(qexp, height = 0), "envelope", class = "mixwell_error")
})
