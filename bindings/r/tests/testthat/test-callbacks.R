test_that("a function by name reaches the exact posterior, with and without a gradient", {
  plain <- run(mw_model(heights_declared, heights_density), 3000)
  expect_identical(plain$sampler$method, "metropolis")
  expect_means(plain, heights_means)
  steered <- run(mw_model(heights_declared, heights_density, heights_gradient), 1000)
  expect_identical(steered$sampler$method, "nuts")
  expect_means(steered, heights_means)
})

test_that("every way to write a density and its gradient gives the same draws", {
  model <- function(...) run(mw_model(heights_declared, ...), 50)$draws
  expected <- model(heights_density, heights_gradient)
  flat <- function(f) function(x) f(x[1], x[2])
  expect_identical(model(flat(heights_density), flat(heights_gradient), flat = TRUE), expected)
  expect_identical(model(function(...) heights_density(...), heights_gradient), expected)
  backwards <- function(sigma, mu) rev(setNames(heights_gradient(mu, sigma), c("mu", "sigma")))
  expect_identical(model(heights_density, backwards), expected)
  expect_identical(model(heights_density, function(...) as.list(backwards(...))), expected)
  expect_identical(model(heights_density, function(...) t(backwards(...))), expected)
  attached <- function(mu, sigma) {
    structure(heights_density(mu, sigma), gradient = heights_gradient(mu, sigma))
  }
  expect_identical(model(attached, TRUE), expected)
  each <- function(f) function(mu, sigma) mapply(f, mu, sigma)
  rows <- function(mu, sigma) t(each(heights_gradient)(mu, sigma))
  expect_identical(model(each(heights_density), rows, vectorised = TRUE), expected)
})

test_that("deriv() makes a log density", {
  density <- deriv(~ -(a - 1)^2 / 2 - (b + 2)^2 / 8, c("b", "a"), function.arg = TRUE)
  expect_means(run(mw_model("real a; real b;", density, TRUE), 500), c(a = 1, b = -2))
})

test_that("parameters arrive in their declared shapes, and are the callback's to keep", {
  seen <- list()
  model <- mw_model("real a; matrix[2, 3] m; array[2] vector[2] v;", function(v, m) {
    seen[[length(seen) + 1]] <<- list(m = m, v = v)
    0
  })
  mw_log_density(model, rbind(1:11, 101:111), declared = TRUE)
  expect_equal(seen[[1]], list(m = matrix(2:7, 2), v = matrix(8:11, 2)))
  expect_equal(seen[[2]]$m, matrix(102:107, 2))
})

test_that("a vectorised function gets the point as its first index", {
  weights <- matrix(1:6, 2)
  model <- mw_model("real a; matrix[2, 3] m;", function(a, m) a * m[, 2, 1] + 0 * m[, 2, 3],
    gradient = function(a, m) list(m = outer(a, weights), a = m[, 2, 1]), vectorised = TRUE
  )
  result <- mw_log_density(model, rbind(1:7, 11:17), gradient = TRUE, declared = TRUE)
  expect_equal(as.vector(result), c(1 * 3, 11 * 13))
  expect_equal(attr(result, "gradient"), rbind(c(3, 1:6), c(13, 11 * 1:6)), ignore_attr = TRUE)

  most <- 0
  flat <- mw_model("vector[3] x;", flat = TRUE, vectorised = TRUE, function(x) {
    most <<- max(most, nrow(x))
    -rowSums(x^2) / 2
  })
  expect_means(run(flat, 1000), c("x[3]" = 0))
  expect_equal(most, 4)
})

test_that("a prior and derived quantities add to a model without changing it", {
  counts <- c(3, 5, 4)
  base <- mw_model("real<lower=0> rate;", function(rate) sum(dpois(counts, rate, log = TRUE)))
  model <- mw_prior(base, function(rate) dgamma(rate, 2, 1, log = TRUE))
  model <- mw_derived(model, "int n; matrix[2, 2] m;", function(rate) {
    list(m = matrix(rate * 1:4, 2), n = rpois(1, rate))
  })
  fit <- run(model, 2000)
  expect_means(fit, c(rate = 14 / 4, n = 14 / 4))
  expect_identical(mw_extract(fit, "m[2,1]"), 2 * mw_extract(fit, "rate"))
  expect_means(run(model, 2000, prior_only = TRUE), c(rate = 2))
  expect_means(run(base, 2000), c(rate = 13 / 3))
  expect_equal(mw_log_density(model, list(rate = 2), prior_only = TRUE), log(dgamma(2, 2, 1)))
  expect_output(print(model), "derived: +n, m\\[2,2\\]")
})

test_that("an asymmetric proposal is corrected by its log ratio", {
  model <- mw_model("real<lower=0> x;", function(x) dgamma(x, 3, 1, log = TRUE))
  model <- mw_proposal(model, NULL, function(x) {
    step <- rnorm(1)
    structure(x * exp(step), log_ratio = step)
  })
  expect_means(run(model, 3000), c(x = 3))
})

test_that("a rejection's reason is quoted", {
  expect_refusal(run(mw_model("real x;", function(x) mw_reject("no way"))), "start", "no way")
  cut <- mw_model("real x;", function(x) if (x > 1) mw_reject() else -x^2 / 2)
  expect_means(run(cut, 3000), c(x = -0.28760))
})

test_that("a callback knows its chain", {
  model <- mw_derived(normal_model, "int chain;", mw_chain)
  expect_equal(mw_extract(run(model, 2), "chain"), rep(1:4, each = 2))
  expect_identical(mw_chain(), NA_integer_)
})

test_that("a malformed callback or result is refused with its cause", {
  refused <- function(pattern, ...) {
    expect_refusal(run(mw_model("real a; matrix[2, 3] m;", ...)), "argument", pattern)
  }
  zero <- function(a) 0
  refused("`theta`, which is not a parameter", function(theta) 0)
  refused("must be a function", "zero")
  refused("length 1, not 6", function(m) m)
  refused("numeric, not character", function(a) "0")
  refused("numeric, not NULL", function(a) NULL)
  refused("attribute", zero, TRUE)
  refused("TRUE or FALSE", zero, NA)
  refused("length 7, not 1", zero, zero)
  refused("unknown, repeated or missing name", zero, function(a) list(b = 1))
  refused("`m` of length 6", zero, function(a) list(m = 1))
  refused("wrong dimensions", zero, function(m) list(m = t(m)))
  lacking <- mw_derived(normal_model, "real a; real b;", function(x) list(a = x))
  expect_refusal(run(lacking), "argument", "without `b`")
  expect_refusal(mw_model("real;", zero), "declaration")
})

test_that("a callback may itself sample", {
  model <- mw_derived(normal_model, "real z; int chain;", function(x) {
    c(mw_extract(run(normal_model, 1, chains = 1, warmup = 5, seed = NULL), "x"), mw_chain())
  })
  fit <- run(model, 3)
  expect_identical(run(model, 3), fit)
  expect_equal(mw_extract(fit, "chain"), rep(1:4, each = 3))
})

test_that("the glue protects what it allocates", {
  skip_on_cran()
  model <- mw_model("real a; matrix[1, 2] m;", function(a, m) a, function(m) list(m = m, a = 1L))
  on.exit(gctorture(FALSE))
  handle <- mixwell:::model_handle(model)
  points <- matrix(1:3)
  gctorture(TRUE)
  result <- .Call(mixwell:::C_model_log_density, handle, points, TRUE, TRUE, FALSE, TRUE)
  gctorture(FALSE)
  expect_equal(result, structure(1, gradient = matrix(1:3)))
})
