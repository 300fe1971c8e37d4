heights <- women$height

heights_text <- "
  data { int N; vector[N] height; }
  parameters { real mu; real<lower=0> sigma; }
  model { height ~ normal(mu, sigma); }
  generated quantities {
    vector[N] log_lik;
    for (n in 1:N) log_lik[n] = normal_lpdf(height[n] | mu, sigma);
  }"

heights_declared <- "real mu; real<lower=0> sigma;"

heights_density <- function(mu, sigma) sum(dnorm(heights, mu, sigma, log = TRUE))

heights_gradient <- function(mu, sigma) {
  z <- (heights - mu) / sigma
  c(sum(z), sum(z^2 - 1)) / sigma
}

# Under flat priors, sigma^2 is inverse gamma with shape n / 2 - 1.
heights_means <- local({
  shape <- length(heights) / 2 - 1
  scale <- sum((heights - mean(heights))^2) / 2
  c(mu = mean(heights), sigma = sqrt(scale) * gamma(shape - 0.5) / gamma(shape))
})

normal_text <- "parameters { real x; } model { x ~ std_normal(); }"

normal_model <- mw_model("real x;", function(x) -x^2 / 2)

run <- function(model, draws = 200, ..., seed = 1) {
  mw_sample(model, draws, ..., seed = seed, progress = FALSE, diagnose = FALSE)
}

pull <- function(sampler, draws) mw_pull(sampler, draws, progress = FALSE, diagnose = FALSE)

expect_means <- function(fit, means) {
  table <- summary(fit, names(means), c("mean", "mcse_mean", "ess_mean"))
  testthat::expect_lt(max(abs(table$mean - means) / table$mcse_mean), 4)
  testthat::expect_gt(min(table$ess_mean), 200)
}

expect_refusal <- function(code, kind, pattern = NULL) {
  testthat::expect_error(code, pattern, class = paste0("mixwell_error_", kind))
}

reloaded <- function(x) {
  file <- tempfile()
  on.exit(unlink(file))
  saveRDS(x, file)
  readRDS(file)
}

# Runs R code in a new process, and returns what it prints.
in_new_r <- function(code, libraries = character()) {
  script <- tempfile(fileext = ".R")
  on.exit(unlink(script))
  writeLines(deparse(code, control = "digits17"), script)
  paths <- paste(c(libraries, .libPaths()), collapse = .Platform$path.sep)
  system2(file.path(R.home("bin"), "Rscript"), c("--vanilla", shQuote(script)),
    stdout = TRUE, stderr = TRUE, env = c("R_TESTS=", paste0("R_LIBS=", shQuote(paths)))
  )
}
