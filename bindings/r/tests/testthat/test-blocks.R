test_that("Gibbs draws and a block's proposal reach the exact posterior", {
  model <- mw_model(heights_declared, heights_density) |>
    mw_gibbs("mu", function(sigma) rnorm(1, mean(heights), sigma / sqrt(length(heights)))) |>
    mw_proposal("sigma", function(sigma) {
      step <- rnorm(1, 0, 0.4)
      structure(list(sigma = sigma * exp(step)), log_ratio = step)
    })
  fit <- run(model, 2000)
  expect_identical(fit$sampler$method, "blocks")
  expect_means(fit, heights_means)
})

test_that("a block's values are in the order of its names", {
  means <- c(a = 1, "b[1]" = 2, "b[2]" = 3, "c[1]" = 4, "c[2]" = 5)
  model <- mw_model("real a; vector[2] b; vector[2] c;", function(x) -sum((x - means)^2) / 2,
    flat = TRUE
  )
  block <- c("c", "b[2]", "a")
  in_order <- mw_gibbs(model, block, function(x) rnorm(4, c(4, 5, 3, 1)))
  expect_means(run(in_order, 500), means)
  by_name <- mw_gibbs(model, block, function(x) {
    list(a = rnorm(1, 1), c = rnorm(2, 4:5), "b[2]" = rnorm(1, 3))
  })
  expect_means(run(by_name, 500), means)
  walk <- mw_proposal(model, block, function(x) x[c(4, 5, 3, 1)] + rnorm(4))
  expect_means(run(walk, 2000), means)
  expect_refusal(mw_gibbs(model, "d", identity), "argument", "\"d\"")
  expect_refusal(run(mw_gibbs(model, "c", function(x) 1)), "argument", "length 2, not 1")
})

test_that("a three-state chain reaches its stationary distribution", {
  weights <- c(0.2, 0.3, 0.5)
  model <- mw_model("int<lower=1, upper=3> state;", function(state) log(weights[state])) |>
    mw_derived("vector[3] is;", function(state) state == 1:3)
  expected <- setNames(weights, sprintf("is[%d]", 1:3))
  expect_means(run(model, 1000), expected)
  expect_means(run(mw_proposal(model, NULL, function() sample(3, 1)), 1000), expected)
})

test_that("a change point has its exact posterior mean", {
  y <- c(0.1, -0.6, 0.4, 0.9, 0.2, 1.6, 0.8, 1.3)
  after <- function(last) seq_along(y) > last
  model <- mw_model("int<lower=1, upper=7> last; real jump;", function(last, jump) {
    sum(dnorm(y, jump * after(last), log = TRUE)) + dnorm(jump, log = TRUE)
  })
  evidence <- vapply(1:7, function(last) {
    precision <- sum(after(last)) + 1
    exp(sum(y[after(last)])^2 / (2 * precision)) / sqrt(precision)
  }, 0)
  expect_means(run(model, 1000), c(last = weighted.mean(1:7, evidence)))
})
