# y ~ normal(mu, 2) and mu ~ normal(60, 5), whose posterior and evidence are known.
precision <- length(heights) / 4 + 1 / 25
centre <- (sum(heights) / 4 + 60 / 25) / precision
joint <- function(mu) sum(dnorm(heights, mu, 2, log = TRUE)) + dnorm(mu, 60, 5, log = TRUE)
conjugate <- mw_model("real mu;", joint)

test_that("the mode is the maximum likelihood, in the declared shapes", {
  sigma <- sqrt(mean((heights - mean(heights))^2))
  mode <- mw_optimize(mw_stan(heights_text, women), seed = 1)
  expected <- list(mu = 65, sigma = sigma, log_lik = dnorm(heights, 65, sigma, log = TRUE))
  attr(expected, "log_density") <- heights_density(65, sigma)
  expect_equal(mode, expected, tolerance = 1e-5)

  target <- matrix(1:6, 2)
  shaped <- mw_model("matrix[2, 3] m;", function(m) -sum((m - target)^2))
  expect_equal(mw_optimize(shaped, seed = 1)$m, target, tolerance = 1e-5)
})

test_that("Laplace is exact for a normal posterior, without a gradient", {
  fit <- mw_laplace(conjugate, 4000, seed = 1)
  evidence <- joint(centre) - dnorm(centre, centre, 1 / sqrt(precision), log = TRUE)
  expect_equal(mw_diagnostic(fit, "log_evidence"), evidence, tolerance = 1e-6)
  expect_means(fit, c(mu = centre))
  expect_equal(summary(fit)$sd, 1 / sqrt(precision), tolerance = 0.05)
  expect_output(print(fit), "1 chain of 4000 draws by laplace")
})

test_that("Pathfinder finds a normal posterior, and set.seed fixes it", {
  set.seed(1)
  fit <- mw_pathfinder(conjugate, 2000)
  expect_equal(summary(fit)$mean, centre, tolerance = 1e-3)
  expect_equal(summary(fit)$sd, 1 / sqrt(precision), tolerance = 0.1)
  expect_lt(mw_diagnostic(fit, "pareto_k"), 0.7)
  set.seed(1)
  expect_identical(mw_pathfinder(conjugate, 2000), fit)
})

test_that("an approximation that cannot be trusted warns", {
  funnel <- mw_stan("parameters { real v; vector[9] x; }
                     model { v ~ normal(0, 3); x ~ normal(0, exp(v / 2)); }")
  expect_warning(mw_laplace(funnel, seed = 1), class = "mixwell_warning_pareto_k")
})

test_that("an approximation can start the chains, fail, or be cancelled", {
  expect_means(run(conjugate, 1000, start = "laplace"), c(mu = centre))
  expect_error(mw_optimize(mw_model("real x;", function(x) stop("inside"))), "inside")
  expect_null(suppressWarnings(mw_optimize(conjugate, progress = function(...) FALSE)))
  expect_refusal(mw_laplace(conjugate, chains = 2), "option")
})
