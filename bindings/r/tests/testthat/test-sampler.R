test_that("options of every type reach the library, which refuses bad ones", {
  model <- mw_stan(heights_text, women)
  fit <- run(model, 10,
    chains = 2L, keep = c("mu", "log_lik[2]"), sampler = "hmc", step_size = 0.25,
    inverse_metric = diag(c(2, 0.5)), keep_warmup = TRUE, warmup = 5, thin = NULL
  )
  expect_identical(dimnames(as.array(fit))[[3]], c("mu", "log_lik[2]"))
  expect_identical(fit$sampler$chains$step_size, c(0.25, 0.25))
  expect_identical(nrow(mw_warmup_draws(fit, 2)$draws), 5L)
  expect_identical(run(model, 1, seed = 2^53 - 1)$sampler$seed, 2^53 - 1)
  expect_identical(dim(mw_sample(mw_stan(normal_text), seed = 1)$draws)[1:2], c(1000L, 4L))

  expect_refusal(run(model, chanis = 2), "option", "chains")
  expect_refusal(run(model, chains = 2.5), "option")
  expect_refusal(run(model, chains = NA), "option")
  expect_refusal(run(model, chains = "two"), "option")
  expect_refusal(run(model, thin = 1, thin = 2), "option", "twice")
  expect_refusal(run(model, 10, 2), "argument", "names")
  for (draws in list(-1, 1.5, NA, 1:2, "1")) expect_refusal(run(model, draws), "argument", "draws")
  expect_refusal(run(list()), "argument", "mw_model")
})

test_that("starting values are for all chains or for each", {
  model <- mw_model("real a; vector[2] b;", function(a, b) -sum(a^2, b^2))
  start <- function(init) {
    fit <- run(model, 1, chains = 2, warmup = 0, proposal_scales = 1e-12, init = init)
    unname(as.matrix(fit))
  }
  expect_equal(start(list(a = 1, b = 2:3)), rbind(1:3, 1:3))
  expect_equal(start(list(list(a = 5), c("b[2]" = 6)))[cbind(1:2, c(1, 3))], 5:6)
  expect_error(start(list(c = 1)), class = "mixwell_error")
  expect_refusal(start(1:3), "argument", "names")
})

test_that("portions and checkpoints change no bit", {
  model <- mw_stan(heights_text, women)
  sampler <- mw_sampler(model, seed = 1, thin = 4)
  mw_warm_up(sampler, 10)
  sampler <- mw_resume(model, reloaded(mw_checkpoint(sampler)), threads = 1)
  portions <- lapply(c(7, 11, 12), pull, sampler = sampler)
  expect_identical(mw_join(portions)$draws, run(model, 30, thin = 4)$draws)
  expect_refusal(mw_resume(mw_stan(normal_text), mw_checkpoint(sampler)), "bytes")
})

test_that("warm-up learns the scales, and a warm start shortens the next", {
  model <- mw_stan("parameters { vector[2] x; } model { x ~ normal(0, [1, 10]); }")
  sampler <- mw_sampler(model, seed = 1)
  cold <- pull(sampler, 1)$sampler$chains
  expect_equal(mw_inverse_metric(sampler, 2), c(1, 100), tolerance = 0.1)
  expect_equal(diag(mw_inverse_metric(sampler, 2, dense = TRUE)), mw_inverse_metric(sampler, 2))
  warm <- run(model, 1, warm_start = mw_warm_start(sampler))$sampler$chains
  expect_lt(sum(warm$warmup_iterations), sum(cold$warmup_iterations))
  expect_output(print(sampler), "nuts, seed 1")
})

test_that("ask and tell gives the draws of a callback", {
  sampler <- mw_sampler(mw_model(heights_declared, NULL, gradient = TRUE), seed = 1)
  expect_refusal(mw_tell(sampler, 1:2, 0, diag(2)), "argument", "length 2, not 1")
  expect_refusal(mw_tell(sampler, 1:3, 1:3, matrix(0, 2, 3)), "argument", "row for each")
  while (!is.null(asked <- mw_ask(sampler, 20))) {
    last_first <- rev(seq_along(asked$chains))
    at <- function(f) mapply(f, asked$points[last_first, "mu"], asked$points[last_first, "sigma"])
    mw_tell(sampler, asked$chains[last_first], at(heights_density), t(at(heights_gradient)))
  }
  expected <- run(mw_model(heights_declared, heights_density, heights_gradient), 20)
  expect_identical(pull(sampler, 20)$draws, expected$draws)
})

test_that("progress is reported, and can stop a run", {
  model <- mw_stan(normal_text)
  reports <- list()
  mw_sample(model, seed = 1, progress = function(...) reports <<- c(reports, list(list(...))))
  expect_identical(reports[[1]], list("start", 0, 4))
  expect_identical(reports[[length(reports)]], list("sampling", 4000, 4000))

  stopped <- mw_sample(model, progress = function(...) FALSE, diagnose = FALSE)
  expect_identical(mw_warnings(stopped)$kind[1], "stopped")
  expect_identical(stopped$stop_reason, "cancelled")
  expect_output(print(stopped), "0 draws")
  expect_error(mw_sample(model, progress = function(...) stop("in progress")), "in progress")

  line <- mixwell:::progress_line(delay = 0, width = 4)
  expect_message(line$show("warmup", 1, 2), "warmup   [==  ]  50%", fixed = TRUE)
})

test_that("a callback can cancel its sampler, but not pull from it", {
  action <- function() mw_cancel(sampler)
  sampler <- mw_sampler(mw_model("real x;", function(x) {
    action()
    -x^2
  }))
  expect_identical(pull(sampler, 10)$stop_reason, "cancelled")
  action <- function() pull(sampler, 1)
  expect_refusal(pull(sampler, 10), "state")
  action <- function() NULL
  expect_identical(pull(sampler, 10)$stop_reason, "done")
})

test_that("warnings are classed conditions that name their variable", {
  wrong <- mw_model("real a; real b;", function(a, b) -(a^2 + b^2) / 2, function(a, b) c(-a, b))
  warning <- tryCatch(mw_warm_up(mw_sampler(wrong, seed = 1)), warning = identity)
  expect_s3_class(warning, c("mixwell_warning_gradient", "mixwell_warning", "warning", "condition"),
    exact = TRUE
  )
  expect_identical(warning$variable, "b")
  expect_silent(mw_sample(mw_stan(normal_text), seed = 1, progress = FALSE))
  expect_refusal(run(mw_model("real x;", function(x) 0)), "improper")
})

test_that("a caught warning loses no draws", {
  sampler <- mw_sampler(normal_model, seed = 1)
  expect_s3_class(tryCatch(mw_pull(sampler, 10, FALSE), warning = identity), "mixwell_warning")
  expect_identical(pull(sampler, 10)$draws, run(normal_model, 10)$draws)
})
