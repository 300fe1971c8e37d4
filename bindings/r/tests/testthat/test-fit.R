fit <- run(mw_stan(heights_text, women), 500)

test_that("draws come out in every shape with the same values", {
  sigma <- unname(fit$draws[, , "sigma"])
  expect_identical(mw_extract(fit, "sigma"), as.vector(sigma))
  expect_identical(mw_extract(fit, "sigma", by_chain = TRUE), sigma)
  expect_identical(names(mw_extract(fit)), c("mu", "sigma", "log_lik"))
  expect_identical(mw_extract(fit, "log_lik")[, 3], mw_extract(fit, "log_lik[3]"))
  expect_identical(dim(as.array(fit)), c(500L, 4L, 17L))
  expect_identical(as.matrix(fit)[, "sigma"], as.vector(sigma))
  frame <- as.data.frame(fit)
  expect_identical(frame$sigma[frame$.chain == 2 & frame$.iteration == 7], sigma[7, 2])
  expect_identical(as.array(mw_as_fit(frame[order(frame$.iteration), ])), as.array(fit))
  expect_refusal(mw_as_fit(frame[-1, ]), "argument", "same length")
  expect_refusal(mw_as_fit(cbind(frame, .log_weight = 0)), "argument", "weighted")
  expect_refusal(mw_extract(fit, "sigm"), "argument", "mu, sigma")
})

test_that("parts and joins select the right draws", {
  part <- window(subset(fit, "mu", chains = c(3, 1)), 11, 20, 3)
  expect_identical(as.array(part), fit$draws[c(11, 14, 17, 20), c(3, 1), "mu", drop = FALSE])
  halves <- list(subset(fit, chains = 1:2), subset(fit, chains = 3:4))
  expect_identical(mw_join_chains(halves)$draws, fit$draws)
  expect_refusal(mw_join_chains(fit, fit), "argument", "twice")
  expect_refusal(subset(fit, chains = 0), "argument")
})

test_that("a fit is saved as plain data, and damage to it is found", {
  fresh <- window(fit, end = 5)
  expect_length(grepRaw("mixwell", serialize(fresh, NULL), fixed = TRUE), 0)
  expect_identical(window(fresh, 2)$draws, window(fit, 2, 5)$draws)
  damaged <- window(fit, end = 5)
  damaged$saved[100] <- !damaged$saved[100]
  expect_refusal(window(damaged), "bytes")
})

test_that("a fit prints its summary and its warnings", {
  expect_output(print(fit), "4 chains of 500 draws by nuts.*ess_bulk.*sigma")
  short <- window(fit, end = 20)
  expect_output(print(short), "Warning:")
  expect_true("ess" %in% mw_warnings(short)$kind)
  expect_identical(nrow(mw_warnings(fit)), 0L)
})

test_that("diagnostics are those of the draws", {
  acceptance <- unname(colMeans(fit$draws[, , "accept_stat__"]))
  expect_equal(mw_diagnostic(fit, "acceptance_rate", 1:4), acceptance)
  expect_equal(mw_diagnostic(fit, "acceptance_rate"), mean(acceptance))
  chain <- subset(fit, chains = 1)
  expected <- drop(acf(mw_extract(chain, "mu"), 5, plot = FALSE)$acf)
  expect_equal(unname(mw_autocorrelation(chain, "mu", 5)[, 1]), expected)
  reasons <- mw_undefined_reason(mw_as_fit(cbind(same = rep(1, 50), varied = sin(1:50))))
  expect_identical(is.na(reasons), c(same = FALSE, varied = TRUE))
})

test_that("Stan CSV reads back exactly", {
  sampler <- mw_sampler(mw_stan(normal_text), seed = 5, chains = 2)
  draws <- pull(sampler, 50)
  files <- mw_write_csv(draws, tempfile(c("a", "b")), sampler, "normal")
  expect_identical(mw_read_csv(files)$draws, draws$draws)
  expect_match(readLines(files[1]), "seed = 5", all = FALSE)
  expect_refusal(mw_write_csv(draws, files[1]), "argument", "each of 2")
  expect_refusal(mw_write_csv(draws, file.path(tempfile(), 1:2)), "file")
  skip_if_not(file.exists("/dev/full"))
  expect_refusal(mw_write_csv(draws, c(files[1], "/dev/full")), "file")
})

test_that("posterior takes a fit, and agrees with its summary", {
  skip_if_not_installed("posterior")
  ours <- summary(fit)
  theirs <- posterior::summarise_draws(fit)[-1, ]
  for (name in intersect(names(ours), names(theirs))) {
    expect_equal(ours[[name]], as.vector(theirs[[name]]), ignore_attr = TRUE)
  }
  expect_identical(posterior::as_draws_df(fit)$mu, mw_extract(fit, "mu"))
  expect_identical(summary(mw_as_fit(posterior::as_draws_df(fit))), ours)
})

test_that("coda takes a fit", {
  skip_if_not_installed("coda")
  chains <- coda::as.mcmc.list(fit)
  expect_identical(as.vector(chains[[3]][, "mu"]), as.vector(fit$draws[, 3, "mu"]))
  expect_identical(summary(mw_as_fit(chains)), summary(fit))
  expect_identical(coda::as.mcmc(subset(fit, chains = 3)), chains[[3]])
})

test_that("bayesplot takes a fit", {
  skip_if_not_installed("bayesplot")
  expect_equal(bayesplot::mcmc_intervals_data(fit, "mu")$m, median(mw_extract(fit, "mu")))
  expect_s3_class(bayesplot::mcmc_trace(fit, "mu", np = bayesplot::nuts_params(fit)), "ggplot") |>
    suppressMessages()
  expect_s3_class(bayesplot::mcmc_nuts_energy(bayesplot::nuts_params(fit)), "ggplot")
  expect_identical(bayesplot::log_posterior(fit)$Value, mw_extract(fit, "lp__"))
  expect_identical(bayesplot::rhat(fit, "mu"), c(mu = summary(fit, "mu")$rhat))
  expect_identical(bayesplot::neff_ratio(fit, "mu"), c(mu = summary(fit, "mu")$ess_bulk / 2000))
})

test_that("plots draw their panels, and leave the parameters as they were", {
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  panels <- 0
  setHook("plot.new", function() panels <<- panels + 1)
  on.exit(setHook("plot.new", NULL, "replace"), add = TRUE)
  before <- par("mfrow", "mar")
  expect_message(plot(fit), "8 of 17")
  plot(fit, "autocorrelation", c("mu", "sigma"), col = "black")
  plot(fit, "pairs", c("mu", "sigma"))
  odd <- mw_as_fit(cbind(same = rep(1, 9), none = NaN, some = c(Inf, 1:8)))
  plot(odd, c("trace", "histogram", "autocorrelation"))
  expect_identical(panels, 16 + 2 + 4 + 9)
  expect_identical(par("mfrow", "mar"), before)
})
