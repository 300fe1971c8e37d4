#!/usr/bin/env Rscript
# What the R package costs beside the library, in CPU time on one thread.
# Its arguments choose among "text", "callback" and "many", and the number of data sets for "many".
# It needs the installed package, the mcmc package, and for "text" a C compiler and pkg-config.
library(mixwell)

cpu_seconds <- function(code) {
  start <- proc.time()
  force(code)
  sum((proc.time() - start)[c("user.self", "sys.self")])
}

schools_text <- "
  data { int J; vector[J] y; vector<lower=0>[J] sigma; }
  parameters { real mu; real<lower=0> tau; vector[J] z; }
  model {
    mu ~ normal(0, 5); tau ~ cauchy(0, 5); z ~ std_normal();
    y ~ normal(mu + tau * z, sigma);
  }"

simulate_schools <- function() {
  sigma <- runif(8, 9, 18)
  list(y = round(rnorm(8, rnorm(8, 5, 4), sigma), 2), sigma = round(sigma, 2))
}

robust_text <- "
  data { int N; vector[N] x, y; }
  parameters { real a, b; real<lower=0> sigma; }
  model { y ~ student_t(4, a + b * x, sigma); }"

simulate_robust <- function() {
  x <- round(rnorm(5000), 4)
  list(x = x, y = round(1 + 2 * x + rt(5000, 4), 4))
}

compile_twin <- function() {
  script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
  twin <- tempfile()
  flags <- system("pkg-config --cflags --libs mixwell", intern = TRUE)
  rpath <- paste0("-Wl,-rpath,", system("pkg-config --variable=libdir mixwell", intern = TRUE))
  source <- file.path(dirname(script), "twin.c")
  stopifnot(system2("cc", c("-O2", shQuote(source), "-o", shQuote(twin), flags, rpath)) == 0)
  twin
}

compare_with_c <- function(name, text, data, draws, twin, rounds = 21) {
  files <- tempfile(fileext = c(".stan", ".json"))
  writeLines(text, files[1])
  entries <- sprintf('"%s": [%s]', names(data), vapply(data, toString, ""))
  writeLines(sprintf("{%s}", toString(entries)), files[2])
  times <- vapply(seq_len(rounds), function(seed) {
    in_c <- as.double(system2(twin, c(shQuote(files), draws, seed), stdout = TRUE))
    c(in_c, cpu_seconds(suppressWarnings(
      mw_sample(mw_stan(text, data), draws, seed = seed, threads = 1)
    )))
  }, c(0, 0))
  cat(sprintf(
    "%-8s 4 x %5d draws: C %.3f s, R %.3f s, ratio %.3f\n", name, draws, median(times[1, ]),
    median(times[2, ]), median(times[2, ] / times[1, ])
  ))
}

bench_text <- function() {
  cat("Text models, loaded, sampled and checked (medians of interleaved runs)\n")
  twin <- compile_twin()
  compare_with_c("schools", schools_text, simulate_schools(), 10000, twin)
  compare_with_c("robust", robust_text, simulate_robust(), 1000, twin)
}

compare_with_metrop <- function(name, declarations, by_name, flat, start, scale, count = 1e5) {
  ours <- function(model, ...) {
    function() {
      mw_sample(model, count,
        chains = 1, warmup = 0, proposal_scales = scale, init = start, ...
      ) |> suppressWarnings()
    }
  }
  runs <- list(
    metrop = function() mcmc::metrop(flat, unname(unlist(start)), count, scale = scale),
    flat = ours(mw_model(declarations, flat, flat = TRUE), diagnose = FALSE),
    by_name = ours(mw_model(declarations, by_name), diagnose = FALSE),
    by_name_checked = ours(mw_model(declarations, by_name))
  )
  times <- apply(replicate(9, vapply(runs, function(run) cpu_seconds(run()), 0)), 1, median)
  cat(sprintf("%-8s %s\n", name, toString(sprintf("%s %.2f", names(runs), 1e6 * times / count))))
}

bench_callback <- function() {
  cat("Microseconds an iteration of one random walk (medians of interleaved runs)\n")
  compare_with_metrop(
    "trivial", "real a; real b;", function(a, b) -(a^2 + b^2) / 2,
    function(x) -(x[1]^2 + x[2]^2) / 2, list(a = 0, b = 0), 1.7
  )
  y <- rnorm(100)
  compare_with_metrop(
    "normal", "real mu; real s;", function(mu, s) sum(dnorm(y, mu, exp(s), log = TRUE)),
    function(x) sum(dnorm(y, x[1], exp(x[2]), log = TRUE)), list(mu = 0, s = 0), 0.15
  )
}

# The steps of mw_sample(), each timed over a batch, since the clock counts whole milliseconds.
time_batch <- function(sets, program) {
  times <- double()
  step <- function(name, over, f) {
    times[name] <<- cpu_seconds(results <- lapply(over, f))
    results
  }
  rebind <- function(data) mw_sampler(mw_stan(program, data), threads = 1)
  samplers <- step("rebinding", sets, rebind)
  step("sampling", samplers, function(sampler) {
    mixwell:::advance(sampler, FALSE, function(handle, report, portion) {
      .Call(mixwell:::C_sampler_pull, handle, 1000, report, portion)
    })
  })
  fits <- step("fit", samplers, function(sampler) {
    on.exit(mixwell:::close_sampler(sampler))
    mixwell:::hand_over(sampler, 1000, diagnose = FALSE)
  })
  step("warnings", fits, mw_warnings)
  step("summary", fits, summary)
  step("data frame", fits, as.data.frame)
  times
}

bench_many <- function(count) {
  sets <- replicate(count, simulate_schools(), simplify = FALSE)
  batches <- split(sets, (seq_len(count) - 1) %/% 50)
  times <- rowSums(sapply(batches, time_batch, mw_program(schools_text)))
  cat("Milliseconds for each of", count, "data sets of 8 groups, 4 x 1000 draws\n")
  cat(toString(sprintf("%s %.2f", names(times), 1e3 * times / count)), "\n")
  cat(sprintf("All else is %.2f of the sampling\n", sum(times) / times[["sampling"]] - 1))
}

arguments <- commandArgs(TRUE)
numbers <- grepl("^[0-9]+$", arguments)
chosen <- function(name) all(numbers) || name %in% arguments
set.seed(1)
if (chosen("text")) bench_text()
if (chosen("callback")) bench_callback()
if (chosen("many")) bench_many(as.integer(c(arguments[numbers], 5000)[1]))
